import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.Charset;

/**
 * What a warm program calls in place of the parts of the JDK that would reach the server's own
 * process. Each nested class stands in for the JDK's class of the same name, and the static methods
 * here for those of System.
 */
public final class WarmShims {
  private WarmShims() {}

  public static void exit(int code) {
    Runtime.getRuntime().exit(code);
  }

  public static String setProperty(String key, String value) {
    // The JDK reads many of its own properties only once, so a change would outlast the case.
    if (key.matches("(java|javax|jdk|sun|user|file|native|stdin|stdout|stderr)\\..*")) {
      throw Warm.decline("the program sets " + key);
    }
    WarmCase.current.hasChangedProperties = true;
    return System.setProperty(key, value);
  }

  /** Ends the case where the real one would end the JVM. */
  public static final class Runtime {
    private static final Runtime INSTANCE = new Runtime();
    private static final java.lang.Runtime REAL = java.lang.Runtime.getRuntime();

    private Runtime() {}

    public static Runtime getRuntime() {
      return INSTANCE;
    }

    public void exit(int code) {
      WarmCase.current.shutDown(code);
      throw new WarmCase.Ended();
    }

    public void halt(int code) {
      WarmCase.current.end(code);
      throw new WarmCase.Ended();
    }

    public void addShutdownHook(Thread hook) {
      WarmCase.current.addHook(hook);
    }

    public int availableProcessors() {
      return REAL.availableProcessors();
    }

    public long maxMemory() {
      return REAL.maxMemory();
    }

    public long totalMemory() {
      return REAL.totalMemory();
    }

    public long freeMemory() {
      return REAL.freeMemory();
    }

    public void gc() {
      REAL.gc();
    }
  }

  /** Java 25's console class. The real one would keep reading the first case's input. */
  public static final class IO {
    private IO() {}

    public static void print(Object value) {
      System.out.print(value);
      System.out.flush();
    }

    public static void println(Object value) {
      System.out.println(value);
    }

    public static void println() {
      System.out.println();
    }

    public static String readln(String prompt) {
      print(prompt);
      return readln();
    }

    public static synchronized String readln() {
      WarmCase run = WarmCase.current;
      try {
        if (run.lineReader == null) {
          String encoding = System.getProperty("stdin.encoding");
          run.lineReader = new BufferedReader(new InputStreamReader(System.in, encoding));
        }
        return run.lineReader.readLine();
      } catch (IOException e) {
        throw Warm.decline(e.toString());
      }
    }
  }

  /** Reads the case's input, or an ordinary file. */
  public static class FileInputStream extends InputStream {
    private final InputStream source;
    private volatile boolean isClosed;

    FileInputStream(InputStream source) {
      this.source = source;
    }

    public FileInputStream(FileDescriptor descriptor) {
      this(WarmCase.current.stdin);
      if (descriptor != FileDescriptor.in) {
        throw Warm.decline("the program reads a descriptor other than stdin");
      }
    }

    public FileInputStream(String path) throws FileNotFoundException {
      this(open(path));
    }

    public FileInputStream(File file) throws FileNotFoundException {
      this(file.getPath());
    }

    private static InputStream open(String path) throws FileNotFoundException {
      WarmCase run = WarmCase.current;
      if (path.equals("/dev/stdin") && !run.isStdinClosed) {
        // Linux opens the file again from its start, but macOS shares the position in it.
        if (System.getProperty("os.name").equals("Linux")) {
          return new ByteArrayInputStream(run.input);
        }
        return new FileInputStream(run.stdin) {
          @Override
          public void close() {}
        };
      }
      if (WarmRules.namesDevice(path)) {
        throw Warm.decline("the program reads " + path);
      }
      return new java.io.FileInputStream(path);
    }

    private InputStream source() throws IOException {
      if (isClosed || (source == WarmCase.current.stdin && WarmCase.current.isStdinClosed)) {
        throw new IOException("Stream Closed");
      }
      return source;
    }

    @Override
    public int read() throws IOException {
      return source().read();
    }

    @Override
    public int read(byte[] data, int offset, int length) throws IOException {
      return length == 0 ? 0 : source().read(data, offset, length);
    }

    @Override
    public int available() throws IOException {
      return source().available();
    }

    @Override
    public long skip(long count) throws IOException {
      if (count < 0 || count > available()) {
        throw Warm.decline("the program seeks outside its input");
      }
      return source().skip(count);
    }

    @Override
    public void close() throws IOException {
      isClosed = true;
      if (source == WarmCase.current.stdin) {
        WarmCase.current.isStdinClosed = true;
      }
      source.close();
    }
  }

  /** Writes the case's stdout or stderr. A program that opens any other file is declined. */
  public static class FileOutputStream extends OutputStream {
    private final OutputStream target;

    public FileOutputStream(FileDescriptor descriptor) {
      if (descriptor != FileDescriptor.out && descriptor != FileDescriptor.err) {
        throw Warm.decline("the program writes to a file");
      }
      target = descriptor == FileDescriptor.out ? WarmCase.current.stdout : WarmCase.current.stderr;
    }

    public FileOutputStream(String path) {
      this((FileDescriptor) null);
    }

    public FileOutputStream(File file) {
      this((FileDescriptor) null);
    }

    @Override
    public void write(int value) throws IOException {
      target.write(value);
    }

    @Override
    public void write(byte[] data, int offset, int length) throws IOException {
      target.write(data, offset, length);
    }

    @Override
    public void close() throws IOException {
      target.close();
    }
  }

  /** Reads text from the FileInputStream above. */
  public static class FileReader extends InputStreamReader {
    public FileReader(FileDescriptor descriptor) {
      super(new FileInputStream(descriptor));
    }

    public FileReader(String path) throws FileNotFoundException {
      super(new FileInputStream(path));
    }

    public FileReader(String path, Charset charset) throws FileNotFoundException {
      super(new FileInputStream(path), charset);
    }

    public FileReader(File file) throws FileNotFoundException {
      super(new FileInputStream(file));
    }
  }

  /** Writes text to the FileOutputStream above. */
  public static class FileWriter extends OutputStreamWriter {
    public FileWriter(FileDescriptor descriptor) {
      super(new FileOutputStream(descriptor));
    }

    public FileWriter(String path) {
      super(new FileOutputStream(path));
    }

    public FileWriter(File file) {
      super(new FileOutputStream(file));
    }
  }
}
