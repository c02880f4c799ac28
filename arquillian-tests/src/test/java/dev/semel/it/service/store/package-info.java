/** The joined store, held to the contract of every store. */
@NullMarked
package dev.semel.it.service.store;

import org.jspecify.annotations.NullMarked;
