package dev.lockstep.search;

import dev.lockstep.schedule.Problem;
import dev.lockstep.search.classic.ClassicSearch;

/** The entry to the search. */
public final class Search {
    private Search() {}

    /** Searches until the bound or the end of the budget. A problem that has no schedule is refused. */
    public static Outcome run(Problem problem, Settings settings, Monitor monitor, Seeds seeds) {
        return run(problem, settings, monitor, seeds, Runtime.getRuntime().maxMemory());
    }

    /** The same without seeds. */
    public static Outcome run(Problem problem, Settings settings, Monitor monitor) {
        return run(problem, settings, monitor, Seeds.NONE);
    }

    /** The same in a heap of so many bytes. The heap limits the threads, which cannot change a result. */
    static Outcome run(Problem problem, Settings settings, Monitor monitor, Seeds seeds, long maxHeap) {
        JeneticsDefaults.ensureGenerator();
        SearchClock clock = new SearchClock(settings.budget(), monitor);
        problem.requireSolvable();
        if (settings.method() == Settings.Method.CLASSIC) {
            ClassicSearch.requireSupported(problem);
        }
        return settings.place()
                ? new PlacementSearch(
                                problem,
                                settings,
                                monitor,
                                clock,
                                (placed, own, part) -> schedule(placed, own, Monitor.NONE, seeds, part, maxHeap))
                        .search()
                : schedule(problem, settings, monitor, seeds, clock, maxHeap);
    }

    private static Outcome schedule(
            Problem problem, Settings settings, Monitor monitor, Seeds seeds, SearchClock clock, long maxHeap) {
        return problem.model().isTimed()
                ? new TimedSearch(problem, settings, monitor, clock, maxHeap).search(seeds)
                : new StepSearch(problem, settings, monitor, clock, maxHeap).search();
    }
}
