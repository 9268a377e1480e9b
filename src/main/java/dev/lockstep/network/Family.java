package dev.lockstep.network;

/**
 * A family of networks, or a modifier, as help text presents it.
 *
 * @param usage the spec with letters for its numbers, such as {@code kautz:D,K}; brackets mark what may be left out
 */
public record Family(String usage, String example, String description) {
    public String name() {
        return usage.split(":", 2)[0];
    }
}
