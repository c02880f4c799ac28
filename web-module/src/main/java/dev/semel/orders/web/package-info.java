/** The HTTP API's root, and what its resources share: errors, parameters and health. */
@NullMarked
package dev.semel.orders.web;

import org.jspecify.annotations.NullMarked;
