package conform.lines;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jacoco.agent.rt.RT;
import org.jacoco.cli.internal.core.analysis.Analyzer;
import org.jacoco.cli.internal.core.analysis.IClassCoverage;
import org.jacoco.cli.internal.core.analysis.ICounter;
import org.jacoco.cli.internal.core.data.ExecutionData;
import org.jacoco.cli.internal.core.data.ExecutionDataStore;
import org.jacoco.cli.internal.core.tools.ExecFileLoader;

/** An agent that runs beside JaCoCo's, and writes the lines that the program runs as LCOV. */
public final class Lines {
  private static final Path LCOV = Path.of(System.getenv("CONFORM_LCOV"));
  private static final boolean WANTS_UNREACHED =
      "true".equals(System.getenv("CONFORM_LCOV_UNREACHED"));

  /** The record of a class for each set of probes, since many inputs fire the same ones. */
  private static final Map<String, String> records = new HashMap<>();

  /** Where the files of a library's sources jar are put. */
  private static Path unpacked;

  private Lines() {}

  public static void premain(String folder) {
    unpacked = Path.of(folder);
    Runtime.getRuntime().addShutdownHook(new Thread(Lines::writePart));
    if (Files.exists(LCOV.resolveSibling("cut"))) {
      Thread thread = new Thread(Lines::answerCuts);
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void answerCuts() {
    try (InputStream cut = new FileInputStream(LCOV.resolveSibling("cut").toFile());
        OutputStream done = new FileOutputStream(LCOV.resolveSibling("done").toFile())) {
      while (cut.read() >= 0) {
        writePart();
        done.write('!');
      }
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private static synchronized void writePart() {
    try {
      ExecFileLoader loader = new ExecFileLoader();
      loader.load(new ByteArrayInputStream(RT.getAgent().getExecutionData(true)));
      ExecutionDataStore store = loader.getExecutionDataStore();
      StringBuilder part = new StringBuilder("TN:\n");
      Set<File> analyzed = new HashSet<>();
      for (ExecutionData data : store.getContents()) {
        String key = data.getName() + Arrays.toString(data.getProbes());
        if (!records.containsKey(key)) {
          records.put(key, analyze(store, data.getName() + ".class", analyzed));
        }
        part.append(records.get(key));
      }
      Files.writeString(LCOV, part, CREATE, APPEND);
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  /**
   * The record of one class, or of all those in its jar or folder if unreached lines are wanted.
   */
  private static String analyze(ExecutionDataStore store, String name, Set<File> analyzed)
      throws IOException {
    URL url = ClassLoader.getSystemResource(name);
    if (url == null || url.getProtocol().equals("jrt")) {
      return "";
    }
    String path = URI.create(url.toString().replaceFirst("^jar:", "")).getPath();
    File home = new File(path.substring(0, path.length() - name.length()).replaceFirst("!/.*", ""));
    StringBuilder lcov = new StringBuilder();
    Analyzer analyzer = new Analyzer(store, coverage -> append(lcov, coverage, home));
    if (!WANTS_UNREACHED) {
      try (InputStream bytes = url.openStream()) {
        analyzer.analyzeClass(bytes, name);
      }
    } else if (analyzed.add(home)) {
      analyzer.analyzeAll(home);
    }
    return lcov.toString();
  }

  private static void append(StringBuilder lcov, IClassCoverage coverage, File home) {
    if (coverage.getSourceFileName() == null || coverage.getFirstLine() < 1) {
      return;
    }
    String name = Path.of(coverage.getPackageName(), coverage.getSourceFileName()).toString();
    lcov.append("SF:").append(sourceOf(name, home)).append('\n');
    for (int line = coverage.getFirstLine(); line <= coverage.getLastLine(); line++) {
      ICounter instructions = coverage.getLine(line).getInstructionCounter();
      if (instructions.getTotalCount() > 0) {
        lcov.append("DA:")
            .append(line)
            .append(instructions.getCoveredCount() > 0 ? ",1\n" : ",0\n");
      }
    }
    lcov.append("end_of_record\n");
  }

  /**
   * The file from the library's sources jar if that is near its jar, and otherwise just its name.
   */
  private static String sourceOf(String name, File home) {
    String jarName = home.getName().replaceFirst("(\\.jar)?$", "-sources.jar");
    File beside = new File(home.getParent(), jarName);
    File jar = beside.isFile() ? beside : new File(home.getParent(), "sources/" + jarName);
    Path file = unpacked.resolve(home.getName()).resolve(name).normalize();
    if (!jar.isFile() || !file.startsWith(unpacked)) {
      return name;
    }
    try (ZipFile sources = new ZipFile(jar)) {
      ZipEntry entry = sources.getEntry(name);
      if (entry == null) {
        return name;
      }
      if (file.toFile().lastModified() < jar.lastModified()) {
        Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), null, null);
        Files.move(
            Files.write(draft, sources.getInputStream(entry).readAllBytes()), file, ATOMIC_MOVE);
      }
      return file.toString();
    } catch (IOException error) {
      return name;
    }
  }
}
