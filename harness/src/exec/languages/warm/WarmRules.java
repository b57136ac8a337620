import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;

/**
 * Which parts of the JDK a warm program may use. All cases share the JDK's classes, so a program is
 * declined if it mentions anything that could carry state between cases or reach the real process.
 */
final class WarmRules {
  /** These classes are replaced by their namesakes in WarmShims. */
  static final Map<String, Class<?>> SHIMS =
      Map.of(
          "java/lang/Runtime", WarmShims.Runtime.class,
          "java/lang/IO", WarmShims.IO.class,
          "java/io/FileInputStream", WarmShims.FileInputStream.class,
          "java/io/FileOutputStream", WarmShims.FileOutputStream.class,
          "java/io/FileReader", WarmShims.FileReader.class,
          "java/io/FileWriter", WarmShims.FileWriter.class);

  /** These methods of System are replaced by the static methods of WarmShims. */
  static final Set<String> SYSTEM_SHIMS = words("exit setProperty");

  private static final Set<String> PACKAGES =
      words(
          """
          java/io java/lang java/lang/runtime java/math java/nio java/nio/charset java/text
          java/time java/time/format java/time/temporal java/util java/util/concurrent
          java/util/concurrent/atomic java/util/concurrent/locks java/util/function
          java/util/random java/util/regex java/util/stream
          """);

  /**
   * These are allowed although their packages are not. Lambdas and `+` compile to the factories.
   */
  private static final Set<String> OTHER_CLASSES =
      words(
          """
          java/lang/invoke/LambdaMetafactory java/lang/invoke/StringConcatFactory
          java/lang/reflect/Array java/awt/Point java/security/MessageDigest
          java/security/SecureRandom
          """);

  /** A class of the allowed packages is refused if its simple name starts with one of these. */
  private static final Set<String> REFUSED_CLASSES =
      words(
          """
          ClassLoader CompletableFuture Console CountedCompleter ForkJoin Module ObjectInput
          ObjectOutput Package Process RandomAccessFile Recursive ResourceBundle SecurityManager
          ServiceLoader StackWalker StructuredTaskScope SubmissionPublisher ThreadGroup TimeZone
          """);

  /** These are refused on any class, because the program's own classes can inherit them. */
  private static final Set<String> REFUSED_MEMBERS =
      words(
          """
          deleteOnExit dumpStack getAllStackTraces getChannel getContextClassLoader getFD
          getStackTrace getThreadGroup intern newVirtualThreadPerTaskExecutor newWorkStealingPool
          ofVirtual parallel parallelPrefix parallelSetAll parallelSort parallelStream
          startVirtualThread
          """);

  /** Of these classes, only the members listed are allowed. */
  private static final Map<String, Set<String>> ONLY_MEMBERS =
      Map.of(
          "java/lang/System",
          words(
              """
              arraycopy currentTimeMillis err exit gc getProperty getenv identityHashCode in
              lineSeparator nanoTime out setErr setIn setOut setProperty
              """),
          "java/lang/Class",
          words(
              """
              cast desiredAssertionStatus getComponentType getEnumConstants getName getSimpleName
              isArray isAssignableFrom isInstance isPrimitive
              """),
          "java/io/FileDescriptor",
          words("in out err"));

  private WarmRules() {}

  /** Tells whether a program may use this field or method of a class that is not its own. */
  static boolean allows(String owner, String name, String descriptor) {
    if (ONLY_MEMBERS.containsKey(owner)) {
      return ONLY_MEMBERS.get(owner).contains(name);
    }
    if (SHIMS.containsKey(owner)) {
      return hasMember(SHIMS.get(owner), name, descriptor);
    }
    if (owner.startsWith("[") || OTHER_CLASSES.contains(owner)) {
      return true;
    }
    int slash = owner.lastIndexOf('/');
    for (String prefix : REFUSED_CLASSES) {
      if (owner.startsWith(prefix, slash + 1)) {
        return false;
      }
    }
    return PACKAGES.contains(owner.substring(0, Math.max(slash, 0)));
  }

  static boolean refusesEverywhere(String name) {
    return REFUSED_MEMBERS.contains(name);
  }

  /** Tells whether the JDK opens a file here with no shim to see it, as in new Scanner(file). */
  static boolean opensFile(String owner, String name, String descriptor) {
    boolean takesPath = descriptor.startsWith("(Ljava/lang/String;") && !owner.endsWith("/Scanner");
    return name.equals("<init>")
        && (takesPath || descriptor.startsWith("(Ljava/io/File;"))
        && owner.matches("java/io/Print(Stream|Writer)|java/util/(Scanner|Formatter)");
  }

  static boolean namesDevice(String path) {
    return path.contains("/dev") || path.contains("/proc");
  }

  private static boolean hasMember(Class<?> shim, String name, String descriptor) {
    boolean isConstructor = name.equals("<init>");
    Class<?>[] wanted = MethodType.fromMethodDescriptorString(descriptor, null).parameterArray();
    for (Executable member : isConstructor ? shim.getConstructors() : shim.getMethods()) {
      boolean isNamed = isConstructor || member.getName().equals(name);
      if (isNamed && Arrays.equals(member.getParameterTypes(), wanted)) {
        return true;
      }
    }
    return false;
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().replace('\n', ' ').split(" "));
  }
}
