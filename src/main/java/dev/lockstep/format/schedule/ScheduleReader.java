package dev.lockstep.format.schedule;

import com.fasterxml.jackson.core.JsonParser;
import dev.lockstep.format.Json;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Model;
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
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/**
 * Reads a schedule file. Everything but the {@code steps} or {@code transfers} is small and is read as a tree. Those are
 * streamed: at once if the version, unit, network and collective came before them, otherwise in a second pass.
 */
final class ScheduleReader {
    private static final List<String> KEYS = List.of(
            "format",
            "version",
            "network",
            "collective",
            "model",
            "steps",
            "bound",
            "about",
            ModelJson.STEP_COSTS,
            CollectiveJson.LABEL);

    /** In version 1 these are remarks. */
    private static final List<String> KEYS_OF_VERSION_2 = List.of("unit", CollectiveJson.PLACEMENT);

    private final Path file;
    private final @Nullable Network givenNetwork;
    private final @Nullable Collective givenCollective;
    private final Map<String, Object> members = new LinkedHashMap<>();
    private final Set<String> keys = new HashSet<>();
    private @Nullable TransferDefaults defaults;

    /** Makes the schedule from the transfers, once they have been read. */
    private @Nullable Function<Problem, Schedule> body;

    /** A network or collective that is given takes the place of the file's. */
    ScheduleReader(Path file, @Nullable Network network, @Nullable Collective collective) {
        this.file = file;
        givenNetwork = network;
        givenCollective = collective;
    }

    /** Makes the first pass, and returns every member but the steps or transfers. */
    Json scan() {
        return Json.stream(file, this::readMembers);
    }

    /** Completes the reading after {@link #scan}. */
    ScheduleFile finish(ModelOptions flags, Consumer<String> notes) {
        Json head = new Json("", members);
        Problem problem;
        try {
            requireKnownFormat(head);
            requireOneBody(head);
            TransferDefaults subject = subject(head);
            problem = new Problem(
                    subject.network(),
                    placed(head, subject.network(), subject.collective()),
                    model(head, flags, subject.collective()));
        } catch (InputException e) {
            throw e.at(file.toString());
        }
        if (givenCollective != null && problem.collective().isPlaced() && !givenCollective.isPlaced()) {
            defaults = new TransferDefaults(problem.network(), problem.collective());
            body = null;
        }
        Schedule schedule = (body != null ? body : Json.stream(file, this::readBodyAlone)).apply(problem);
        Consumer<String> placed = note -> notes.accept(file + ": " + note);
        if (givenNetwork == null && problem.collective().isSized()) {
            NetworkJson.noteMissingLatency(problem.network(), placed);
        }
        return new ScheduleFile(schedule, BoundJson.read(head.get("bound"), problem, placed), about(placed));
    }

    private Json readMembers(JsonParser parser) throws IOException {
        Json head = new Json("", members);
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (!keys.add(key)) {
                throw Json.repeated(key);
            }
            parser.nextToken();
            if (!mayBeBody(head, key, parser)) {
                Object member = Json.tree(parser);
                if (member != null) {
                    members.put(key, member);
                }
            } else if (isReadyForBody(head)) {
                body = readBody(parser, head);
            } else {
                parser.skipChildren();
            }
        }
        return head;
    }

    /** A fault in what came before is left for {@link #finish} to report, since the parser has moved on from it. */
    private boolean isReadyForBody(Json head) {
        try {
            requireOneBody(head);
            subject(head);
            return true;
        } catch (InputException e) {
            return false;
        }
    }

    private Function<Problem, Schedule> readBodyAlone(JsonParser parser) throws IOException {
        Json head = new Json("", members);
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            if (mayBeBody(head, key, parser)) {
                body = readBody(parser, head);
            } else {
                parser.skipChildren();
            }
        }
        if (body == null) {
            throw head.get("transfers").mustBe("an array of transfers");
        }
        return body;
    }

    private Function<Problem, Schedule> readBody(JsonParser parser, Json head) throws IOException {
        TransfersReader reader = new TransfersReader(parser, subject(head));
        if (isTimed(head)) {
            List<Transfer> transfers = reader.readTimed();
            return problem -> Schedule.timed(problem, transfers);
        }
        List<List<Transfer>> steps = reader.readSteps();
        return problem -> new Schedule(problem, steps);
    }

    private TransferDefaults subject(Json head) {
        if (defaults == null) {
            requireKnownFormat(head);
            FileUnit unit = unit(head);
            Network network = givenNetwork != null
                    ? givenNetwork
                    : NetworkJson.read(head.get("network"), "the network of " + file.getFileName(), unit);
            Collective collective =
                    givenCollective != null ? givenCollective : CollectiveJson.read(head.get("collective"), network);
            requireFittingSize(collective, isTimed(head) ? unit : null);
            defaults = new TransferDefaults(network, collective);
        }
        return defaults;
    }

    /** The file's own collective is in terminals already, and one that is given is in ranks. */
    private Collective placed(Json head, Network network, Collective collective) {
        List<Integer> placement = isVersion1(head)
                ? List.of()
                : CollectiveJson.readPlacement(head.get(CollectiveJson.PLACEMENT), network);
        if (givenCollective != null) {
            return placement.isEmpty() || collective.isPlaced() ? collective : collective.placed(placement);
        }
        return collective
                .withPlacement(placement)
                .labelled(
                        head.get(CollectiveJson.LABEL).value() instanceof String label && !label.isBlank()
                                ? label.replaceAll("\\p{Cntrl}", " ")
                                : collective.label());
    }

    /** A flag may override any option but whether the schedule is timed. */
    private Model model(Json head, ModelOptions flags, Collective collective) {
        boolean timed = isTimed(head);
        Model model = flags.over(ModelJson.read(head.get("model"), collective.isSized()))
                .over(ModelJson.read(head.get(ModelJson.STEP_COSTS), collective.isSized()))
                .over(timed ? ModelOptions.NONE.with("sync", "timed") : ModelOptions.NONE)
                .resolveFor(collective);
        if (model.isTimed() != timed) {
            throw new InputException(
                    timed
                            ? "each transfer has its own start, so sync " + Names.of(model.sync())
                                    + " has no meaning: drop it, or use timed"
                            : "the file has steps and no starts, so sync timed has no meaning: drop it, or get a timed schedule from 'lockstep evolve --sync timed'");
        }
        return model;
    }

    private static boolean isVersion1(Json head) {
        return head.get("version").isPresent() && head.get("version").number(1, Integer.MAX_VALUE) == 1;
    }

    /** Version 1 does not define {@code transfers}, so there it is a remark like any other key. */
    private static boolean mayBeBody(Json head, String key, JsonParser parser) {
        return key.equals("steps")
                || (key.equals("transfers") && parser.isExpectedStartArrayToken() && !isVersion1(head));
    }

    private boolean isTimed(Json head) {
        return keys.contains("transfers") && !isVersion1(head);
    }

    private void requireOneBody(Json head) {
        if (isTimed(head) && keys.contains("steps")) {
            throw new InputException("the file has both steps and transfers: keep one of them");
        }
        if (head.get("transfers").isPresent() && isTimed(head)) {
            throw head.get("transfers").mustBe("an array, as in [{\"start\": 0, \"path\": [0, 1]}]");
        }
        if (!isTimed(head) && !keys.contains("steps")) {
            throw keys.contains("transfers")
                    ? new InputException("a file with transfers in place of steps is of version 2: change its version")
                    : head.get("steps")
                            .mustBe("an array of steps"
                                    + (isVersion1(head) ? "" : ", or add the transfers of a timed schedule"));
        }
    }

    private @Nullable FileUnit unit(Json head) {
        Json unit = head.get("unit");
        if (!unit.isPresent() && isTimed(head)) {
            throw unit.mustBe(FileUnit.CHOICES);
        }
        return !unit.isPresent() || isVersion1(head) ? null : Names.parse(FileUnit.class, "unit", unit.text());
    }

    /** The unit is that of the starts, or null for steps. */
    private static void requireFittingSize(Collective collective, @Nullable FileUnit unit) {
        if (collective.isSized() && unit != FileUnit.PS) {
            throw new InputException(
                    "the file counts " + (unit == null ? "steps" : "cycles")
                            + ", and its collective has a size in bytes: drop the size, or list transfers with the unit \"ps\"");
        }
        if (!collective.isSized() && unit == FileUnit.PS) {
            throw new InputException(
                    "the file counts picoseconds, and its collective has no size: give it \"bytes\", or give --size");
        }
    }

    private static void requireKnownFormat(Json head) {
        if (!ScheduleFile.FORMAT.equals(head.get("format").value())) {
            throw new InputException("this is no schedule file, which has \"format\": \"" + ScheduleFile.FORMAT + "\"");
        }
        if (!head.get("version").isPresent()) {
            throw head.get("version").mustBe("\"version\": 1, or 2 for a timed schedule");
        }
        int version = head.get("version").number(1, Integer.MAX_VALUE);
        if (version > ScheduleFile.VERSION) {
            throw new InputException("the file is of version " + version + " and this Lockstep reads up to version "
                    + ScheduleFile.VERSION + ": use a newer Lockstep");
        }
    }

    /** The members of {@code about}, and those of the file that the format does not define. */
    private Map<String, Object> about(Consumer<String> notes) {
        Map<String, Object> about = new LinkedHashMap<>();
        members.forEach((key, member) -> {
            if (key.equals("about") && member instanceof Map<?, ?> map) {
                map.forEach((name, value) -> about.put(String.valueOf(name), value));
            } else if (key.equals("about")
                    || !(KEYS.contains(key)
                            || (KEYS_OF_VERSION_2.contains(key) && !isVersion1(new Json("", members))))) {
                about.putIfAbsent(key, member);
                noteIfMisplaced(key, notes);
            }
        });
        return about;
    }

    private void noteIfMisplaced(String key, Consumer<String> notes) {
        if (ModelOptions.KEYS.contains(key)) {
            notes.accept("ignored the key '" + key + "': it counts only inside \"model\"");
        } else if (List.of("root", "senders", "receivers", "chunks", "pairs", "bytes")
                .contains(key)) {
            notes.accept("ignored the key '" + key + "': it counts only inside \"collective\"");
        } else if (!keys.contains("model")
                && key.length() >= "model".length()
                && LevenshteinDistance.getDefaultInstance().apply(Names.fold(key), "model") <= 2) {
            notes.accept("ignored the key '" + key + "': did you mean 'model'?");
        }
    }
}
