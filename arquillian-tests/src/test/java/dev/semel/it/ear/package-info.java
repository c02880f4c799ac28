/** Tests of the EAR on Payara Server. */
@NullMarked
package dev.semel.it.ear;

import org.jspecify.annotations.NullMarked;
