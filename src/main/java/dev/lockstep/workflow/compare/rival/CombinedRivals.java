package dev.lockstep.workflow.compare.rival;

import dev.lockstep.input.Limit;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Part;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.math3.util.ArithmeticUtils;

/** The rivals of a combination in bytes. Each group's algorithms are tuned alone, and all groups then run at once. */
final class CombinedRivals {
    /** An algorithm of one group at its best. */
    private record Tuned(PlanRun.Job job, long time, boolean cutShort) {}

    private final Problem problem;
    private final Effort effort;

    /** By term and group, the algorithms by name, the fastest first. */
    private final Map<Integer, List<Map<String, Tuned>>> terms = new TreeMap<>();

    /** Tuning takes up to half of the effort. */
    CombinedRivals(Problem problem, Effort effort) {
        this.problem = problem;
        this.effort = effort;
        List<Part> parts = problem.collective().parts().stream()
                .filter(part -> !part.collective().isIdle())
                .toList();
        long kept = effort.left() / 2;
        for (int i = 0; i < parts.size(); i++) {
            Effort share = effort.split(Math.max(0, effort.left() - kept) / (parts.size() - i));
            terms.computeIfAbsent(parts.get(i).firstChunk(), unused -> new ArrayList<>())
                    .add(tune(parts.get(i), share));
            effort.spend(-share.left());
        }
    }

    private Map<String, Tuned> tune(Part part, Effort share) {
        int term = part.firstChunk() / problem.collective().chunks();
        List<Map.Entry<String, Tuned>> timed = new ArrayList<>();
        Rivals.tune(problem.withCollective(part.collective()), share).forEach((name, search) -> {
            PlanRun best = search.best();
            if (best != null) {
                timed.add(Map.entry(name, new Tuned(best.firstJob().inTerm(term), best.time(), search.isCutShort())));
            }
        });
        Map<String, Tuned> byName = new LinkedHashMap<>();
        timed.stream()
                .sorted(Comparator.comparingLong(entry -> entry.getValue().time()))
                .forEach(entry -> byName.put(entry.getKey(), entry.getValue()));
        return byName;
    }

    Rivals run() {
        List<Rival> timed = new ArrayList<>();
        List<String> tooLarge = new ArrayList<>();
        List<String> cutShort = new ArrayList<>();
        boolean complete = !terms.isEmpty()
                && terms.values().stream().flatMap(List::stream).noneMatch(Map::isEmpty);
        List<List<String>> names = terms.values().stream()
                .map(groups -> List.copyOf(groups.get(0).keySet()))
                .toList();
        for (List<String> choice : complete ? AlgorithmChoices.of(names) : List.<List<String>>of()) {
            String name = AlgorithmChoices.name(choice);
            List<Tuned> chosen = chosen(choice);
            int chunks = commonChunks(chosen);
            List<PlanRun.Job> jobs =
                    chosen.stream().map(tuned -> tuned.job().withChunks(chunks)).toList();
            double cost = jobs.stream()
                    .mapToDouble(job -> job.plan().cost(job.chunking()))
                    .sum();
            if (effort.exhausted() || cost > effort.left()) {
                tooLarge.add(name);
                continue;
            }
            effort.spend((long) cost);
            PlanRun run = new PlanRun(problem, jobs);
            timed.add(new Rival(name, run.schedule(), run.time()));
            if (chosen.stream().anyMatch(Tuned::cutShort)) {
                cutShort.add(name);
            }
        }
        return new Rivals(timed, tooLarge, cutShort);
    }

    /** A group that lacks its term's algorithm takes its fastest. */
    private List<Tuned> chosen(List<String> choice) {
        Iterator<String> names = choice.iterator();
        List<Tuned> chosen = new ArrayList<>();
        for (List<Map<String, Tuned>> groups : terms.values()) {
            String name = names.next();
            groups.forEach(group -> chosen.add(
                    group.getOrDefault(name, group.values().iterator().next())));
        }
        return chosen;
    }

    /** A schedule has one number of pieces. With packing, a common multiple leaves every message as it was tuned. */
    private int commonChunks(List<Tuned> chosen) {
        Collective collective = problem.collective();
        if (!collective.anyChunks()) {
            return collective.chunks();
        }
        long limit = Math.min(CollectiveBuilder.MAX_CHUNKS, (long) (Limit.DELIVERIES.max() / collective.deliveries()));
        long common = 1;
        for (Tuned tuned : chosen) {
            long own = tuned.job().chunking().chunks();
            long multiple = ArithmeticUtils.lcm(common, own);
            common = problem.model().byteCosts().packing() && multiple <= limit ? multiple : Math.max(common, own);
        }
        return (int) Math.min(limit, common);
    }
}
