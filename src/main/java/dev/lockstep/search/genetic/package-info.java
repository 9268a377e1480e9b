/** The memetic algorithm on Jenetics, for any species. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.search.genetic;

import org.jspecify.annotations.NullMarked;
