/** Tests of the audit trail in the shared service. */
@NullMarked
package dev.semel.it.service.audit;

import org.jspecify.annotations.NullMarked;
