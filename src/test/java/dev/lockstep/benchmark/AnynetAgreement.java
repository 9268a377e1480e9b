package dev.lockstep.benchmark;

import dev.lockstep.format.network.FigureUse;
import dev.lockstep.format.network.LinkOptions;
import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.traffic.Packet;
import dev.lockstep.simulate.traffic.RoutingFunction;
import dev.lockstep.simulate.traffic.TrafficSimulator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Holds the zero-load latency between every two terminals against BookSim 2's anynet, on random networks whose channels
 * each have a latency of their own, under random routers. BookSim runs light uniform traffic, and the least latency
 * among a pair's packets counts as that at zero load.
 *
 * <p>Arguments: {@code BOOKSIM [NETWORKS]}.
 */
public final class AnynetAgreement {
    private static final int TERMINALS = 5;
    private static final int PACKETS = 300;
    private static final int CYCLES = 30_000;
    private static final Pattern RETIRED =
            Pattern.compile("Retiring packet \\d+ \\(plat = (\\d+),.* src = (\\d+), dest = (\\d+)");

    private record Ends(int source, int destination) {}

    private AnynetAgreement() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Path file = Files.createTempFile("random", ".anynet");
        int networks = args.length > 1 ? Integer.parseInt(args[1]) : 20;
        int pairs = 0;
        int differences = 0;
        try {
            for (int seed = 1; seed <= networks; seed++) {
                Random random = new Random(seed);
                Files.writeString(file, randomAnynet(random));
                RouterConfig router = new RouterConfig(
                        random.nextInt(1, 25), random.nextInt(2, 13), 1, random.nextInt(1, 3), random.nextInt(3));
                Network network =
                        NetworkLoader.load(file.toString(), LinkOptions.of(FigureUse.CYCLES), System.out::println);
                TrafficSimulator ours = new TrafficSimulator(
                        network,
                        RoutingFunction.RoutingAlgorithm.LEAST_LATENCY,
                        2,
                        SimulationOptions.DEFAULT.withRouter(router));
                for (Map.Entry<Ends, Integer> theirs :
                        bookSim(args[0], file, router).entrySet()) {
                    Ends ends = theirs.getKey();
                    double latency = ours.replay(
                                    List.of(new Packet(0, ends.source(), ends.destination(), router.flits())))
                            .latency();
                    pairs++;
                    if (latency != theirs.getValue()) {
                        differences++;
                        System.out.printf(
                                "seed %d, %s, %s: BookSim %d, Lockstep %.0f%n",
                                seed, router, ends, theirs.getValue(), latency);
                    }
                }
            }
        } finally {
            Files.delete(file);
        }
        System.out.printf("%d networks, %d pairs, %d differences%n", networks, pairs, differences);
    }

    /** A tree with further links, and two routers without a node. Each end of a link states its own latency or none. */
    private static String randomAnynet(Random random) {
        StringBuilder text = new StringBuilder();
        for (int router = 0; router < TERMINALS + 2; router++) {
            int parent = router == 0 ? -1 : random.nextInt(router);
            text.append(router < TERMINALS ? "router " + router + " node " + router + "\n" : "");
            for (int other = 0; other < router; other++) {
                if (other == parent || random.nextInt(4) == 0) {
                    text.append("router %d router %d %d\n".formatted(router, other, random.nextInt(1, 13)));
                    text.append(
                            random.nextInt(3) == 0
                                    ? ""
                                    : "router %d router %d %d\n".formatted(other, router, random.nextInt(1, 13)));
                }
            }
        }
        return text.toString();
    }

    private static Map<Ends, Integer> bookSim(String binary, Path anynet, RouterConfig router)
            throws IOException, InterruptedException {
        Path configuration = Files.createTempFile("booksim", ".cfg");
        try {
            Files.writeString(
                    configuration,
                    String.format(
                            Locale.ROOT,
                            """
                    topology = anynet; routing_function = min; network_file = %s; traffic = uniform;
                    num_vcs = 2; wait_for_tail_credit = 1; vc_allocator = islip; sw_allocator = islip;
                    packet_size = %d; vc_buf_size = %d; routing_delay = %d; credit_delay = %d;
                    injection_rate = %f; warmup_periods = 0; max_samples = 1; sample_period = %d; sim_count = 1;
                    watch_out = -; watch_packets = {%s};
                    """,
                            anynet,
                            router.flits(),
                            router.buffer(),
                            router.routingDelay(),
                            router.creditDelay(),
                            (double) PACKETS / TERMINALS / CYCLES,
                            CYCLES,
                            IntStream.range(0, PACKETS)
                                    .mapToObj(Integer::toString)
                                    .collect(Collectors.joining(","))));
            Process process = new ProcessBuilder(binary, configuration.toString())
                    .redirectErrorStream(true)
                    .start();
            String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            process.waitFor();
            Map<Ends, Integer> least = RETIRED.matcher(out)
                    .results()
                    .collect(Collectors.toMap(
                            packet -> new Ends(Integer.parseInt(packet.group(2)), Integer.parseInt(packet.group(3))),
                            packet -> Integer.parseInt(packet.group(1)),
                            Math::min));
            if (least.isEmpty()) {
                throw new IllegalStateException("no packet in the output:\n" + out);
            }
            return least;
        } finally {
            Files.delete(configuration);
        }
    }
}
