/** The immutable network, its families and distances. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.network;

import org.jspecify.annotations.NullMarked;
