/** The memetic algorithm, on Jenetics. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.search.genetic;

import org.jspecify.annotations.NullMarked;
