package dev.lockstep.format.export;

import java.util.List;

/**
 * Instructions that a GPU runs in order.
 *
 * @param sendPeer the rank that it sends to, or {@link #NO_PEER}
 * @param receivePeer the rank that it receives from, or {@link #NO_PEER}
 */
record MscclThreadBlock(int sendPeer, int receivePeer, int channel, List<MscclInstruction> instructions) {
    static final int NO_PEER = -1;
}
