/** A heap and a breadth-first search on plain numbers, for inner loops. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.graph;

import org.jspecify.annotations.NullMarked;
