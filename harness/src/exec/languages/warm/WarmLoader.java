package conform;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Loads everything on the class path anew for one case, so that static fields start again. */
final class WarmLoader extends ClassLoader {
  /** A class that spells one of these could reach the server's streams, or a later case. */
  private static final Pattern UNUSUAL =
      Pattern.compile(
          "java/io/FileDescriptor|java/lang/ProcessBuilder|java/util/TimeZone|/dev/.*|/proc/.*"
              + "|readln|addShutdownHook|setProperty|setDefaultUncaughtExceptionHandler");

  // These are the tags of a class file's constants, from section 4.4 of the JVM specification.
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int CLASS = 7;
  private static final int METHOD = 10;

  /** The size of a constant's body, by its tag. */
  private static final int[] SIZES = {
    0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  private static final Map<String, byte[]> REWRITTEN = new ConcurrentHashMap<>();

  WarmLoader() {
    super(getPlatformClassLoader());
  }

  @Override
  protected URL findResource(String name) {
    return getSystemResource(name);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.equals(Warm.class.getName())) {
      return Warm.class;
    }
    if (!REWRITTEN.containsKey(name)) {
      try (InputStream file = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
        if (file == null) {
          throw new ClassNotFoundException(name);
        }
        REWRITTEN.put(name, redirectExit(file.readAllBytes()));
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
    byte[] bytes = REWRITTEN.get(name);
    return defineClass(name, bytes, 0, bytes.length);
  }

  /** Adds the class Warm to the end of the constant pool, and makes it the owner of System.exit. */
  private static byte[] redirectExit(byte[] file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(file);
    int count = bytes.getChar(8);
    int[] bodies = new int[count];
    String[] texts = new String[count];
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(file, 10, file.length));
    for (int index = 1; index < count; index++) {
      int tag = in.readUnsignedByte();
      bodies[index] = file.length - in.available();
      texts[index] = tag == UTF8 ? in.readUTF() : "";
      if (UNUSUAL.matcher(texts[index]).matches()) {
        Warm.decline("the program uses " + texts[index]);
      }
      in.skipBytes(SIZES[tag]);
      // These two take two places in the pool.
      index += tag == LONG || tag == DOUBLE ? 1 : 0;
    }
    // A method points to a class and to a name with a type, each of which points first to its text.
    for (int body : bodies) {
      if (body > 0
          && file[body - 1] == METHOD
          && texts[bytes.getChar(bodies[bytes.getChar(body)])].equals("java/lang/System")
          && texts[bytes.getChar(bodies[bytes.getChar(body + 2)])].equals("exit")) {
        bytes.putChar(body, (char) (count + 1));
      }
    }
    bytes.putChar(8, (char) (count + 2));
    ByteArrayOutputStream result = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(result);
    out.write(file, 0, file.length - in.available());
    out.writeByte(UTF8);
    out.writeUTF("conform/Warm");
    out.writeByte(CLASS);
    out.writeShort(count);
    in.transferTo(out);
    return result.toByteArray();
  }
}
