/** Private chunks: their demands, the dynamic programme that finds their paths, and their constructions. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.search.path;

import org.jspecify.annotations.NullMarked;
