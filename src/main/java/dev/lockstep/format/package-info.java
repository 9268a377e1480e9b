/** What all file formats share: opening and saving files, tables and JSON. Internal: it may change in any release. */
@NullMarked
package dev.lockstep.format;

import org.jspecify.annotations.NullMarked;
