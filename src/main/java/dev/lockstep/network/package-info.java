/** The immutable network, its families, distances and symmetries. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.network;

import org.jspecify.annotations.NullMarked;
