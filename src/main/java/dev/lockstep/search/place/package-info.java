/** Estimates and local search for the placement of ranks on terminals. Internal. */
@NullMarked
package dev.lockstep.search.place;

import org.jspecify.annotations.NullMarked;
