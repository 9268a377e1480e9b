/** Shared chunks and sums as trees: their demands, the order of their edges, and the Dijkstra search that finds them. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.search.tree;

import org.jspecify.annotations.NullMarked;
