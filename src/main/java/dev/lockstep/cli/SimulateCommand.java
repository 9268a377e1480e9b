package dev.lockstep.cli;

import dev.lockstep.format.OutputFile;
import dev.lockstep.format.trace.TraceFiles;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.Simulator;
import dev.lockstep.simulate.Trace;
import dev.lockstep.simulate.message.MessageSimulation;
import dev.lockstep.simulate.message.MessageSimulator;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Verdict;
import dev.lockstep.workflow.SearchLimits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs a schedule file and explains its time. */
@Command(
        name = "simulate",
        description = "Run a schedule, valid or not, flit by flit or in bytes: its time, its stalls and any deadlock.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep simulate schedule.json --flits 64 --startup 100",
            "  lockstep simulate schedule.json --sync none --jitter 50",
            "  lockstep simulate schedule.json --trace run.prv",
            "",
            "A model option overrides the file's. The exit code is 1 for a deadlock."
        })
final class SimulateCommand implements Callable<Integer> {
    private static final String USUAL_JITTER = "default";

    @Mixin
    ScheduleInput input = new ScheduleInput();

    @Option(
            names = "--jitter",
            paramLabel = "DELAY",
            arity = "0..1",
            fallbackValue = USUAL_JITTER,
            description =
                    "Delay each send at random by up to so many cycles (alone: 100) or, in bytes, a time such as 5us (alone: 1us).")
    String jitter = "0";

    @Option(names = "--seed", paramLabel = "N", description = "The random seed of the jitter (default: 1).")
    long seed = SearchLimits.DEFAULT_SEED;

    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Write a trace for Paraver (.prv) or Perfetto (.json).")
    @Nullable
    Path trace;

    @Mixin
    Output output = new Output();

    @Mixin
    ThreadsFlag threads = new ThreadsFlag();

    @Override
    public Integer call() throws IOException {
        Schedule schedule = input.read(output::note).schedule();
        if (trace != null) {
            TraceFiles.requireWritable(schedule, trace);
            ResultFiles.requireWritable(TraceFiles.files(trace), input);
        }
        boolean finished =
                schedule.model().unit() == Model.Unit.PICOSECOND ? runMessages(schedule) : runFlits(schedule);
        if (trace != null) {
            TraceFiles.files(trace).forEach(file -> output.note("wrote " + OutputFile.name(file)));
        }
        Verdict verdict = Validator.check(schedule);
        if (!verdict.valid()) {
            output.note(
                    "the schedule is invalid under this model: 'lockstep validate' with the same model options names its "
                            + Plural.count(verdict.count(), "violation"));
        }
        return finished ? Main.DONE : Main.NO;
    }

    private boolean runMessages(Schedule schedule) {
        long delay = Quantities.picoseconds("--jitter", jitter.equals(USUAL_JITTER) ? "1us" : jitter);
        MessageSimulation run = MessageSimulator.run(schedule, delay, seed);
        if (trace != null) {
            TraceFiles.write(run, schedule, trace);
        }
        MessageRunSummary summary =
                new MessageRunSummary(schedule, delay, run, delay == 0 ? run : MessageSimulator.run(schedule));
        output.print(summary::json, summary::lines);
        return run.undelivered() == 0;
    }

    private boolean runFlits(Schedule schedule) {
        int delay =
                Names.number("--jitter", jitter.equals(USUAL_JITTER) ? "100" : jitter, 0, SimulationOptions.MAX_COST);
        SimulationOptions options = SimulationOptions.of(schedule.model());
        SimulationOptions jittered = options.withJitter(delay, seed).withThreads(threads.count());
        if (schedule.model().switching() == Switching.TDM) {
            if (delay > 0) {
                throw new InputException(
                        "a tdm schedule runs on a shared clock, so no terminal is late: drop --jitter");
            }
            if (!options.equals(SimulationOptions.DEFAULT)) {
                output.note(
                        "under tdm a chunk is one flit and a hop one cycle, so the router's options have no effect");
            }
        }
        Simulation run = run(schedule, jittered);
        Simulation withoutJitter = delay == 0 ? run : Simulator.run(schedule, options.withThreads(threads.count()));
        SimulateSummary summary = new SimulateSummary(schedule, jittered, run, withoutJitter);
        output.print(summary::json, summary::lines);
        return run.deadlock() == null;
    }

    private Simulation run(Schedule schedule, SimulationOptions options) {
        if (trace == null) {
            return Simulator.run(schedule, options);
        }
        Trace history = Simulator.trace(schedule, options);
        TraceFiles.write(history, schedule, trace);
        return history.simulation();
    }
}
