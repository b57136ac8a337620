import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** A program's class files, checked against WarmRules and rewritten to call WarmShims. */
final class WarmProgram {
  // These are the tags of a class file's constants, from section 4.4 of the JVM specification.
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int CLASS = 7;
  private static final int STRING = 8;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;

  /** The size of a constant's body, by its tag. */
  private static final int[] SIZES = {
    0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  private final Map<String, byte[]> classes = new HashMap<>();
  private final String mainClass;
  private boolean opensFiles;
  private boolean namesDevice;

  WarmProgram(String folder, String mainClass) throws IOException, ReflectiveOperationException {
    this.mainClass = mainClass;
    readClasses(new File(folder), "");
    for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
      entry.setValue(rewrite(entry.getValue()));
    }
    if (opensFiles && namesDevice) {
      throw Warm.decline("the program may open a device by name");
    }
    findMain(new Loader().loadClass(mainClass));
  }

  boolean hasClass(String name) {
    return classes.containsKey(name);
  }

  /** Loads the program anew, so that its static fields start again, and calls its main method. */
  void callMain(String[] args) throws ReflectiveOperationException {
    Class<?> type = Class.forName(mainClass, true, new Loader());
    Method main = findMain(type);
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = type.getDeclaredConstructor();
      if (Modifier.isPrivate(constructor.getModifiers())) {
        throw new NoSuchMethodException("a constructor that is not private");
      }
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.setAccessible(true);
    main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {args});
  }

  /** Finds the method that the launcher would call, if the class declares it itself. */
  private static Method findMain(Class<?> type) throws NoSuchMethodException {
    Method main;
    try {
      main = type.getDeclaredMethod("main", String[].class);
    } catch (NoSuchMethodException e) {
      if (type.getSuperclass() != Object.class || type.getInterfaces().length > 0) {
        throw e;
      }
      main = type.getDeclaredMethod("main");
    }
    int flags = main.getModifiers();
    boolean isClassic =
        Modifier.isPublic(flags) && Modifier.isStatic(flags) && main.getParameterCount() == 1;
    boolean isModern = Runtime.version().feature() >= 25 && !Modifier.isPrivate(flags);
    if (main.getReturnType() != void.class || !(isClassic || isModern)) {
      throw new NoSuchMethodException("a main method that this JVM can launch");
    }
    return main;
  }

  private void readClasses(File folder, String prefix) throws IOException {
    for (File file : folder.listFiles()) {
      String name = prefix.concat(file.getName());
      if (file.isDirectory()) {
        readClasses(file, name.concat("."));
      } else if (name.endsWith(".class")) {
        try (InputStream in = new FileInputStream(file)) {
          classes.put(name.substring(0, name.lastIndexOf('.')), in.readAllBytes());
        }
      }
    }
  }

  /**
   * Changes only the constant pool, so the code keeps its offsets. A shimmed class is renamed
   * wherever it is spelled. System.exit is pointed at WarmShims, which is added to the pool's end.
   */
  private byte[] rewrite(byte[] original) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(original));
    long magicAndVersion = in.readLong();
    Constant[] pool = readPool(in);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeLong(magicAndVersion);
    out.writeShort(pool.length + 2);
    for (Constant constant : pool) {
      if (constant == null) {
        continue;
      }
      check(constant, pool);
      out.writeByte(constant.tag);
      if (constant.tag == UTF8) {
        out.writeUTF(withShims(constant.text));
      } else if (constant.tag == METHOD && isShimmedSystemMethod(constant, pool)) {
        out.writeShort(pool.length + 1);
        out.write(constant.body, 2, 2);
      } else {
        out.write(constant.body);
      }
    }
    out.writeByte(UTF8);
    out.writeUTF("WarmShims");
    out.writeByte(CLASS);
    out.writeShort(pool.length);
    in.transferTo(out);
    return bytes.toByteArray();
  }

  private static Constant[] readPool(DataInputStream in) throws IOException {
    Constant[] pool = new Constant[in.readUnsignedShort()];
    for (int index = 1; index < pool.length; index++) {
      int tag = in.readUnsignedByte();
      pool[index] = new Constant(tag, tag == UTF8 ? in.readUTF() : null, in.readNBytes(SIZES[tag]));
      if (tag == LONG || tag == DOUBLE) {
        // These take two places in the pool.
        index++;
      }
    }
    return pool;
  }

  private void check(Constant constant, Constant[] pool) {
    if (constant.tag == UTF8 && constant.text.equals("finalize")) {
      throw Warm.decline("a finalizer could run during a later case");
    } else if (constant.tag == STRING) {
      String text = constant.part(0, pool).text;
      namesDevice |= WarmRules.namesDevice(text);
      if (!withShims(text).equals(text)) {
        throw Warm.decline("a string names a class that is replaced");
      }
    } else if (constant.tag >= FIELD && constant.tag <= INTERFACE_METHOD) {
      String owner = constant.part(0, pool).part(0, pool).text;
      String name = constant.part(1, pool).part(0, pool).text;
      String descriptor = constant.part(1, pool).part(1, pool).text;
      opensFiles |= WarmRules.opensFile(owner, name, descriptor);
      boolean isOwn = hasClass(owner.replace('/', '.'));
      if (WarmRules.refusesEverywhere(name)
          || !(isOwn || WarmRules.allows(owner, name, descriptor))) {
        throw Warm.decline("the program uses " + owner.replace('/', '.') + "." + name);
      }
    }
  }

  private static boolean isShimmedSystemMethod(Constant method, Constant[] pool) {
    return method.part(0, pool).part(0, pool).text.equals("java/lang/System")
        && WarmRules.SYSTEM_SHIMS.contains(method.part(1, pool).part(0, pool).text);
  }

  /** Renames shimmed classes in a class name, or in a descriptor such as ()Ljava/lang/Runtime;. */
  private static String withShims(String text) {
    for (Map.Entry<String, Class<?>> entry : WarmRules.SHIMS.entrySet()) {
      String shim = entry.getValue().getName();
      if (text.equals(entry.getKey())) {
        return shim;
      }
      text = text.replace(entry.getKey().concat(";"), shim.concat(";"));
    }
    return text;
  }

  /** An entry of the constant pool. Most bodies are one or two indexes of other entries. */
  private record Constant(int tag, String text, byte[] body) {
    Constant part(int position, Constant[] pool) {
      return pool[ByteBuffer.wrap(body).getChar(2 * position)];
    }
  }

  /** Prefers the program's classes to the server's, which may have the same names. */
  private final class Loader extends ClassLoader {
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      if (bytes == null) {
        return Class.forName(name, false, getParent());
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
  }
}
