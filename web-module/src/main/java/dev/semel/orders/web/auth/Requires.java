package dev.semel.orders.web.auth;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The roles, any one of which admits a caller to a resource or method. Without the annotation any role does, but a
 * token with none gets nothing. {@code @RolesAllowed} would make Payara consult its own realm.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Requires {
    Role[] value();
}
