package dev.lockstep.experiment.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.format.OutputFile.ContentWriter;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.schedule.ModelOptions;
import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** Schedule files as compressed bytes, for transfer between machines and for the journal. */
final class ScheduleCodec {
    private ScheduleCodec() {}

    static byte[] encode(ContentWriter<Writer> file) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer out = new BufferedWriter(new OutputStreamWriter(new GZIPOutputStream(bytes), UTF_8))) {
            file.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static ScheduleFile decode(byte[] packed) {
        try {
            Path file = Files.createTempFile("lockstep-", ".json.gz");
            try {
                return ScheduleFiles.read(Files.write(file, packed), ModelOptions.NONE);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
