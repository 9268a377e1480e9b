package dev.lockstep.format.network;

import dev.lockstep.format.FileTestBase;
import dev.lockstep.network.Network;
import java.util.stream.Collectors;

/** The base of the tests of network readers. */
abstract class NetworkFileTestBase extends FileTestBase {
    Network read(String name, String text) {
        return NetworkLoader.load(save(name, text).toString(), notes::add);
    }

    Network read(String name, String text, FigureUse use) {
        return NetworkLoader.load(save(name, text).toString(), LinkOptions.of(use), notes::add);
    }

    /** A network on one line: its terminals in rank order, its switches and its links. */
    static String listed(Network network) {
        return NetworkText.edges(network)
                .lines()
                .skip(1)
                .collect(Collectors.joining(" / "))
                .replace("terminals: ", "");
    }
}
