package conform;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Serves an ordinary Java program: {@code java conform.Warm MAIN_CLASS [--with-task] --serve}.
 *
 * <p>The JVM starts once, and each case runs in a new class loader. That only imitates a process,
 * so it serves to search for failures. If a program does anything unusual, the server exits.
 */
public final class Warm {
  private static final InputStream REQUESTS = System.in;
  private static final PrintStream REPLIES = System.out;
  private static final PrintStream STDERR = System.err;
  private static final int OUTPUT_LIMIT = 64 << 20;

  /** How long a thread gets to unwind after its case has called System.exit. */
  private static final int UNWIND_MILLISECONDS = 500;

  /** Holds every thread of the current case. */
  private static final ThreadGroup THREADS = new ThreadGroup("main");

  private static volatile Warm current;

  private final Output stdout = new Output();
  private final Output stderr = new Output();
  private final AtomicReference<Integer> exitCode = new AtomicReference<>();
  private volatile boolean hasMainFailed;

  private Warm() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    boolean withTask = List.of(args).contains("--with-task");
    Locale locale = Locale.getDefault();
    REPLIES.print("conform 1\n");
    REPLIES.flush();
    for (String header = readLine(); header != null; header = readLine()) {
      String[] fields = header.split(" ");
      byte[] input = REQUESTS.readNBytes(Integer.parseInt(fields[1]));
      current = new Warm();
      current.run(args[0], withTask ? new String[] {fields[0]} : new String[0], input);
      current.reply();
      Locale.setDefault(locale);
    }
  }

  /** WarmLoader makes the program call this in place of System.exit. */
  public static void exit(int code) {
    current.exitCode.compareAndSet(null, code);
    throw new Error("the case has exited");
  }

  /** Ends the server, so that the harness uses a fresh process. */
  static void decline(String reason) {
    STDERR.println("no warm start: " + reason);
    Runtime.getRuntime().halt(3);
  }

  /** Returns the next line of the requests, or null at their end. */
  private static String readLine() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = REQUESTS.read(); next != '\n'; next = REQUESTS.read()) {
      if (next < 0) {
        return null;
      }
      line.write(next);
    }
    return line.toString(StandardCharsets.UTF_8);
  }

  private void run(String mainClass, String[] args, byte[] input) throws InterruptedException {
    System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
    System.setOut(new PrintStream(stdout));
    System.setErr(new PrintStream(stderr));
    Thread main = new Thread(THREADS, () -> callMain(mainClass, args), "main");
    main.setContextClassLoader(new WarmLoader());
    main.start();
    for (Thread[] live = {null}; THREADS.enumerate(live) > 0; ) {
      boolean shouldEnd = exitCode.get() != null || live[0].isDaemon();
      live[0].join(UNWIND_MILLISECONDS);
      if (shouldEnd && live[0].isAlive()) {
        decline("a thread outlives its case");
      }
    }
    exitCode.compareAndSet(null, hasMainFailed ? 1 : 0);
  }

  private void callMain(String mainClass, String[] args) {
    Thread thread = Thread.currentThread();
    try {
      Class<?> type = Class.forName(mainClass, true, thread.getContextClassLoader());
      Method main = findMain(type);
      main.setAccessible(true);
      Object instance = null;
      if (!Modifier.isStatic(main.getModifiers())) {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        instance = constructor.newInstance();
      }
      main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
    } catch (InvocationTargetException e) {
      hasMainFailed = true;
      thread.getUncaughtExceptionHandler().uncaughtException(thread, e.getCause());
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      decline(e.toString());
    }
  }

  private static Method findMain(Class<?> type) throws NoSuchMethodException {
    try {
      return type.getMethod("main", String[].class);
    } catch (NoSuchMethodException e) {
      return type.getDeclaredMethod("main");
    }
  }

  private void reply() throws IOException {
    REPLIES.print((exitCode.get() & 0xff) + " " + stdout.size() + " " + stderr.size() + "\n");
    stdout.writeTo(REPLIES);
    stderr.writeTo(REPLIES);
    REPLIES.flush();
  }

  /** What the case prints until it exits. */
  private final class Output extends ByteArrayOutputStream {
    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] data, int offset, int length) {
      if (length > OUTPUT_LIMIT - size()) {
        decline("the program prints too much");
      }
      if (exitCode.get() == null) {
        super.write(data, offset, length);
      }
    }
  }
}
