/** Tests of the audit trail on two nodes, with entities that the service does not have. */
@NullMarked
package dev.semel.it.audit;

import org.jspecify.annotations.NullMarked;
