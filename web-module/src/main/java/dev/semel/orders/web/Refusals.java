package dev.semel.orders.web;

import dev.semel.http.Problem;
import jakarta.ws.rs.core.Response;
import java.util.Locale;

/** The problems of which only a status is known, because JAX-RS or the servlet container raised them. */
final class Refusals {
    private Refusals() {}

    static Problem of(int status) {
        return switch (status) {
            case 400 ->
                Problem.of(400, "unreadable-request", "The URL or a header is malformed, or the body ended early");
            case 404 -> named(404, "There is nothing at this path");
            case 405 -> named(405, "This path does not take that method");
            case 406 -> named(406, "The Accept header allows nothing that this path can answer with");
            case 415 -> named(415, "The body must be sent with Content-Type: application/json, in a known charset");
            case 500 -> Problem.of(500, "internal-error", "The request failed; the server's log has the cause");
            default -> named(status, reasonOf(status));
        };
    }

    static String nameOf(String words) {
        return words.toLowerCase(Locale.ROOT).replaceAll("[ _]", "-");
    }

    private static Problem named(int status, String detail) {
        return Problem.of(status, nameOf(reasonOf(status)), detail);
    }

    private static String reasonOf(int status) {
        Response.Status known = Response.Status.fromStatusCode(status);
        return known == null ? "Refused" : known.getReasonPhrase();
    }
}
