/** The operator's manual and alert rules, held against a running node. */
@NullMarked
package dev.semel.it.operations;

import org.jspecify.annotations.NullMarked;
