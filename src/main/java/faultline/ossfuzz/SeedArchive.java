package faultline.ossfuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import faultline.model.TestCase;
import faultline.model.UserError;
import faultline.store.Cache;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Unpacks a {@code NAME_seed_corpus.zip} into the cache. */
final class SeedArchive {
  private static final long MOST_BYTES = 512 << 20;

  private SeedArchive() {}

  /** Each seed is named by its content, so no entry chooses its own path. */
  static List<Path> unpack(Path zip, Cache cache, Consumer<String> notes) throws IOException {
    List<Path> seeds = new ArrayList<>();
    long total = 0;
    int tooLarge = 0;
    // Names are not used, and this encoding can read any.
    try (ZipFile archive = new ZipFile(zip.toFile(), ISO_8859_1)) {
      for (ZipEntry entry : Collections.list(archive.entries())) {
        if (entry.isDirectory()) {
          continue;
        }
        try (InputStream content = archive.getInputStream(entry)) {
          byte[] bytes = content.readNBytes(TestCase.MAX_BYTES + 1);
          total += bytes.length;
          if (total > MOST_BYTES) {
            throw new UserError(
                zip + " holds over 512 MB of seeds. Shrink it with: faultline minimize");
          } else if (bytes.length > TestCase.MAX_BYTES) {
            tooLarge++;
          } else {
            String name = "seeds/" + Cache.key(ByteBuffer.wrap(bytes));
            seeds.add(cache.file(name, draft -> Files.write(draft, bytes)));
          }
        }
      }
    } catch (ZipException | EOFException e) {
      throw new UserError(
          "%s is damaged (%s). Build it again, or move it.".formatted(zip, e.getMessage()));
    }
    if (tooLarge > 0) {
      notes.accept("Left out %d of the seeds in %s for being over 1 MB.".formatted(tooLarge, zip));
    }
    return seeds.stream().distinct().toList();
  }
}
