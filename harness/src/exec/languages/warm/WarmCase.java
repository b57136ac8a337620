import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;

/** One case of a warm program: its streams and threads, and the way that a JVM would end it. */
final class WarmCase {
  private static final int OUTPUT_LIMIT = 64 << 20;
  private static final long POLL_MILLISECONDS = 10;
  private static final long UNWIND_MILLISECONDS = 500;

  /** What does not fill this buffer of System.out is lost unless it is flushed. */
  private static final int PRINT_BUFFER = 128;

  private static final Charset STDOUT_CHARSET = charsetOf(System.out);
  private static final Charset STDERR_CHARSET = charsetOf(System.err);
  private static final Properties PROPERTIES = (Properties) System.getProperties().clone();
  private static final Locale LOCALE = Locale.getDefault();
  private static final Locale DISPLAY_LOCALE = Locale.getDefault(Locale.Category.DISPLAY);
  private static final Locale FORMAT_LOCALE = Locale.getDefault(Locale.Category.FORMAT);

  /** Every thread that a case starts is in this group, and none outlives its case. */
  private static final ThreadGroup THREADS =
      new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
          if (current.hasEnded) {
            return;
          }
          if (error instanceof OutOfMemoryError) {
            throw Warm.decline("the program ran out of memory");
          }
          super.uncaughtException(thread, error);
        }
      };

  static volatile WarmCase current;

  final byte[] input;
  final ByteArrayInputStream stdin;
  final Output stdout = new Output();
  final Output stderr = new Output();
  volatile boolean isStdinClosed;
  volatile boolean hasChangedProperties;

  /** The reader that java.lang.IO would keep for the life of the JVM. */
  BufferedReader lineReader;

  private final List<Thread> hooks = new ArrayList<>();
  private boolean isShuttingDown;
  private volatile boolean hasMainFailed;
  private volatile boolean hasEnded;
  private int exitCode;

  WarmCase(byte[] input) {
    this.input = input;
    stdin = new ByteArrayInputStream(input);
  }

  /** Runs the program to its end, and returns its exit code. */
  int run(WarmProgram program, String[] args) throws InterruptedException {
    current = this;
    System.setIn(new BufferedInputStream(new WarmShims.FileInputStream(stdin)));
    System.setOut(
        new PrintStream(new BufferedOutputStream(stdout, PRINT_BUFFER), true, STDOUT_CHARSET));
    System.setErr(
        new PrintStream(new BufferedOutputStream(stderr, PRINT_BUFFER), true, STDERR_CHARSET));
    // With no size given, the thread gets the stack that -Xss gives a fresh main thread.
    Thread main = new Thread(THREADS, () -> runMain(program, args), "main");
    main.start();
    for (Thread next = main; next != null && !hasEnded; next = liveThread(false)) {
      next.join(POLL_MILLISECONDS);
    }
    if (!hasEnded) {
      shutDown(hasMainFailed ? 1 : 0);
    }
    stopThreads();
    restoreDefaults();
    return exitCode;
  }

  private void runMain(WarmProgram program, String[] args) {
    Throwable error;
    try {
      program.callMain(args);
      return;
    } catch (InvocationTargetException e) {
      error = e.getCause();
    } catch (ReflectiveOperationException e) {
      throw Warm.decline(e.toString());
    } catch (Error e) {
      // The main class's static initializer threw it.
      error = e;
    }
    if (!hasEnded) {
      hasMainFailed = true;
      hideServerFrames(error, program, Collections.newSetFromMap(new IdentityHashMap<>()));
      Thread main = Thread.currentThread();
      main.getUncaughtExceptionHandler().uncaughtException(main, error);
    }
  }

  /** Drops the frames under the program's first one, from an error and from all that it holds. */
  private static void hideServerFrames(Throwable error, WarmProgram program, Set<Throwable> seen) {
    if (error == null || !seen.add(error)) {
      return;
    }
    StackTraceElement[] frames = error.getStackTrace();
    int kept = frames.length;
    if (Arrays.stream(frames).anyMatch(frame -> frame.getClassName().equals("WarmProgram"))) {
      while (kept > 0 && !program.hasClass(frames[kept - 1].getClassName())) {
        kept--;
      }
    }
    error.setStackTrace(Arrays.copyOf(frames, kept));
    hideServerFrames(error.getCause(), program, seen);
    for (Throwable suppressed : error.getSuppressed()) {
      hideServerFrames(suppressed, program, seen);
    }
  }

  /** Runs the shutdown hooks, and then ends the case. */
  void shutDown(int code) {
    synchronized (this) {
      if (hasEnded) {
        return;
      }
      if (isShuttingDown) {
        throw Warm.decline("the program exits while it is shutting down");
      }
      isShuttingDown = true;
    }
    try {
      for (Thread hook : hooks) {
        hook.start();
      }
      for (Thread hook : hooks) {
        hook.join();
      }
    } catch (InterruptedException | IllegalThreadStateException e) {
      throw Warm.decline("a shutdown hook could not be run");
    }
    end(code);
  }

  /** Fixes the exit code and the output. Nothing that a thread does afterwards counts. */
  synchronized void end(int code) {
    if (!hasEnded) {
      exitCode = code;
      hasEnded = true;
    }
  }

  synchronized void addHook(Thread hook) {
    if (isShuttingDown || hook.isAlive() || hooks.contains(hook)) {
      throw Warm.decline("the JVM would refuse a shutdown hook");
    }
    hooks.add(hook);
  }

  /** Waits for the threads that a real exit would have killed. */
  private static void stopThreads() throws InterruptedException {
    long deadline = System.nanoTime() + UNWIND_MILLISECONDS * 1_000_000;
    for (Thread left = liveThread(true); left != null; left = liveThread(true)) {
      if (System.nanoTime() - deadline > 0) {
        throw Warm.decline("a thread outlives its case");
      }
      THREADS.interrupt();
      left.join(POLL_MILLISECONDS);
    }
  }

  /** Returns a running thread of the case, or null if there is none. */
  private static Thread liveThread(boolean mayBeDaemon) {
    // One look can miss both a thread that ends during it and another that it has just started.
    Thread found = findThread(mayBeDaemon);
    return found != null ? found : findThread(mayBeDaemon);
  }

  private static Thread findThread(boolean mayBeDaemon) {
    Thread[] threads = new Thread[8];
    while (THREADS.enumerate(threads) == threads.length) {
      threads = new Thread[2 * threads.length];
    }
    for (Thread thread : threads) {
      if (thread != null && (mayBeDaemon || !thread.isDaemon())) {
        return thread;
      }
    }
    return null;
  }

  private void restoreDefaults() {
    Thread.setDefaultUncaughtExceptionHandler(null);
    Locale.setDefault(LOCALE);
    Locale.setDefault(Locale.Category.DISPLAY, DISPLAY_LOCALE);
    Locale.setDefault(Locale.Category.FORMAT, FORMAT_LOCALE);
    if (hasChangedProperties) {
      System.setProperties((Properties) PROPERTIES.clone());
    }
  }

  private static Charset charsetOf(PrintStream stream) {
    try {
      return (Charset) PrintStream.class.getMethod("charset").invoke(stream);
    } catch (ReflectiveOperationException e) {
      // Java 17 has no such method, and prints to a pipe in the default charset.
      return Charset.defaultCharset();
    }
  }

  /** Unwinds a thread of a case that has ended. */
  static final class Ended extends Error {
    private static final long serialVersionUID = 1;

    Ended() {
      super(null, null, false, false);
    }
  }

  /** Descriptor 1 or 2. Closing any stream on it closes them all, as it does in a JVM. */
  final class Output extends OutputStream {
    final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private volatile boolean isClosed;

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] data, int offset, int length) throws IOException {
      synchronized (WarmCase.this) {
        if (hasEnded) {
          throw new Ended();
        }
        if (isClosed && length != 0) {
          throw new IOException("Stream Closed");
        }
        if (length > OUTPUT_LIMIT - bytes.size()) {
          throw Warm.decline("the program prints too much");
        }
        bytes.write(data, offset, length);
      }
    }

    @Override
    public void close() {
      isClosed = true;
    }
  }
}
