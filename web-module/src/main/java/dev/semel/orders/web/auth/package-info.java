/** Bearer tokens, tenants and roles. */
@NullMarked
package dev.semel.orders.web.auth;

import org.jspecify.annotations.NullMarked;
