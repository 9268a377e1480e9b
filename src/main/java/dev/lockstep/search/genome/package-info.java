/** What the genetic algorithm needs from a kind of schedule, and the cells that every kind competes for. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.search.genome;

import org.jspecify.annotations.NullMarked;
