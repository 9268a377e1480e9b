package dev.lockstep.format.schedule;

import com.fasterxml.jackson.core.JsonParser;
import dev.lockstep.format.Json;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * Reads a schedule file. Everything but the steps is small and is read as a tree. The steps are streamed: at once if
 * the network and the collective came before them, otherwise in a second pass.
 */
final class ScheduleReader {
    private static final List<String> KEYS =
            List.of("format", "version", "network", "collective", "model", "steps", "bound", "about");

    private final Path file;
    private final @Nullable Network givenNetwork;
    private final @Nullable Collective givenCollective;
    private final Map<String, Object> members = new LinkedHashMap<>();
    private final Set<String> keys = new HashSet<>();
    private @Nullable TransferDefaults defaults;
    private @Nullable List<List<Transfer>> steps;

    /** A network or collective that is given takes the place of the file's. */
    ScheduleReader(Path file, @Nullable Network network, @Nullable Collective collective) {
        this.file = file;
        givenNetwork = network;
        givenCollective = collective;
    }

    /** Makes the first pass, and returns every member but the steps. */
    Json scan() {
        return Json.stream(file, this::readMembers);
    }

    /** Completes the reading after {@link #scan}. */
    ScheduleFile finish(ModelOptions flags, Consumer<String> notes) {
        Json head = new Json("", members);
        Problem problem;
        try {
            TransferDefaults subject = subject(head);
            if (!keys.contains("steps")) {
                throw head.get("steps").mustBe("an array of steps");
            }
            ModelOptions model = flags.over(ProblemJson.readModel(head.get("model")));
            problem = new Problem(subject.network(), subject.collective(), model.resolve());
        } catch (InputException e) {
            throw e.at(file.toString());
        }
        Schedule schedule = new Schedule(problem, steps != null ? steps : Json.stream(file, this::readStepsAlone));
        Consumer<String> placed = note -> notes.accept(file + ": " + note);
        return new ScheduleFile(schedule, BoundJson.read(head.get("bound"), problem.network(), placed), about(placed));
    }

    private Json readMembers(JsonParser parser) throws IOException {
        Json head = new Json("", members);
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (!keys.add(key)) {
                throw Json.repeated(key);
            }
            parser.nextToken();
            if (!key.equals("steps")) {
                Object member = Json.tree(parser);
                if (member != null) {
                    members.put(key, member);
                }
            } else if (isReadyForSteps(head)) {
                steps = new StepsReader(parser, subject(head)).read();
            } else {
                parser.skipChildren();
            }
        }
        return head;
    }

    /** A fault in what came before is left for {@link #finish} to report, since the parser has moved on from it. */
    private boolean isReadyForSteps(Json head) {
        try {
            subject(head);
            return true;
        } catch (InputException e) {
            return false;
        }
    }

    private List<List<Transfer>> readStepsAlone(JsonParser parser) throws IOException {
        List<List<Transfer>> found = List.of();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            if (key.equals("steps")) {
                found = new StepsReader(parser, subject(new Json("", members))).read();
            } else {
                parser.skipChildren();
            }
        }
        return found;
    }

    private TransferDefaults subject(Json head) {
        if (defaults == null) {
            requireKnownFormat(head);
            Network network = givenNetwork != null
                    ? givenNetwork
                    : ProblemJson.readNetwork(head.get("network"), "the network of " + file.getFileName());
            defaults = new TransferDefaults(
                    network,
                    givenCollective != null
                            ? givenCollective
                            : ProblemJson.readCollective(head.get("collective"), network));
        }
        return defaults;
    }

    private static void requireKnownFormat(Json head) {
        if (!ScheduleFile.FORMAT.equals(head.get("format").value())) {
            throw new InputException("this is no schedule file, which has \"format\": \"" + ScheduleFile.FORMAT + "\"");
        }
        if (!head.get("version").isPresent()) {
            throw head.get("version").mustBe("\"version\": " + ScheduleFile.VERSION);
        }
        int version = head.get("version").number(1, Integer.MAX_VALUE);
        if (version > ScheduleFile.VERSION) {
            throw new InputException("the file is of version " + version + " and this Lockstep reads version "
                    + ScheduleFile.VERSION + ": use a newer Lockstep");
        }
    }

    /** The members of {@code about}, and those of the file that the format does not define. */
    private Map<String, Object> about(Consumer<String> notes) {
        Map<String, Object> about = new LinkedHashMap<>();
        members.forEach((key, member) -> {
            if (key.equals("about") && member instanceof Map<?, ?> map) {
                map.forEach((name, value) -> about.put(String.valueOf(name), value));
            } else if (key.equals("about") || !KEYS.contains(key)) {
                about.putIfAbsent(key, member);
                noteIfMisplaced(key, notes);
            }
        });
        return about;
    }

    private void noteIfMisplaced(String key, Consumer<String> notes) {
        if (ModelOptions.KEYS.contains(key)) {
            notes.accept("ignored the key '" + key + "': it counts only inside \"model\"");
        } else if (List.of("root", "senders", "receivers", "chunks", "pairs").contains(key)) {
            notes.accept("ignored the key '" + key + "': it counts only inside \"collective\"");
        } else if (!keys.contains("model")
                && key.length() >= "model".length()
                && LevenshteinDistance.getDefaultInstance().apply(Names.fold(key), "model") <= 2) {
            notes.accept("ignored the key '" + key + "': did you mean 'model'?");
        }
    }
}
