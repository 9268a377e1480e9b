/** Where a network's nodes and channels are drawn. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.report.page.layout;

import org.jspecify.annotations.NullMarked;
