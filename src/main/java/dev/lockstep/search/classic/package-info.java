/** The textbook genetic algorithm that the real one is measured against. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.search.classic;

import org.jspecify.annotations.NullMarked;
