/** The search for private chunks: each demand gets one route through the cells. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.search.route;

import org.jspecify.annotations.NullMarked;
