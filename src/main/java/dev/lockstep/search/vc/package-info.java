/** Virtual channels that keep a schedule without barriers free of deadlock. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.search.vc;

import org.jspecify.annotations.NullMarked;
