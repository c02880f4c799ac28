/** The audit trail: who changed what, sealed into a hash chain per tenant. */
@NullMarked
package dev.semel.audit;

import org.jspecify.annotations.NullMarked;
