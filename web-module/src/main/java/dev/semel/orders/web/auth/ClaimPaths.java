package dev.semel.orders.web.auth;

import dev.semel.Caller;
import dev.semel.Identifier;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where an issuer puts actor, tenant and roles. A dot steps into an object, unless a claim's own name holds it. */
record ClaimPaths(String actor, String tenant, String roles) {

    Identity read(Map<String, Object> claims) throws InvalidTokenException {
        Object granted = at(claims, roles);
        Stream<?> names = granted instanceof List<?> list
                ? list.stream()
                : granted instanceof String text ? Stream.of(text.split("[ ,]+", -1)) : Stream.empty();
        Set<String> known =
                names.filter(String.class::isInstance).map(String.class::cast).collect(Collectors.toUnmodifiableSet());
        return new Identity(new Caller(name(claims, tenant), name(claims, actor)), known);
    }

    private static String name(Map<String, Object> claims, String path) throws InvalidTokenException {
        Object value = at(claims, path);
        if (!(value instanceof String || value instanceof Long)) {
            throw new InvalidTokenException("The token has no " + path + " claim");
        }
        String fault = Identifier.fault(value.toString()).orElse(null);
        if (fault != null) {
            throw new InvalidTokenException("The token's " + path + " claim " + fault);
        }
        return value.toString();
    }

    private static @Nullable Object at(Map<?, ?> claims, String path) {
        if (claims.containsKey(path)) {
            return claims.get(path);
        }
        for (int dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1)) {
            if (claims.get(path.substring(0, dot)) instanceof Map<?, ?> inner) {
                return at(inner, path.substring(dot + 1));
            }
        }
        return null;
    }
}
