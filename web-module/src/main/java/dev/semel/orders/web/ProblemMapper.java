package dev.semel.orders.web;

import dev.semel.InvalidCursorException;
import dev.semel.http.Problem;
import dev.semel.orders.domain.OrderException;
import dev.semel.orders.usecase.InvalidInputException;
import jakarta.ws.rs.ProcessingException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javax.transaction.xa.XAException;

/** Answers every exception with problem details. Only a fault of ours is logged, and the client learns nothing of it. */
@Provider
public class ProblemMapper implements ExceptionMapper<Throwable> {
    private static final Logger LOG = Logger.getLogger(ProblemMapper.class.getName());
    private static final int DEEPEST_CAUSE = 20;

    /** Connection, read-only standby, timed-out transaction, rollback, resources, lock, and cancellation or shutdown. */
    private static final Set<String> PASSING_STATES = Set.of("08", "25006", "25P03", "25P04", "40", "53", "55", "57");

    @Context
    HttpHeaders request;

    @Override
    public Response toResponse(Throwable thrown) {
        Response.ResponseBuilder response = problemOf(thrown).response();
        if (thrown instanceof WebApplicationException refusal) {
            response.header(HttpHeaders.ALLOW, refusal.getResponse().getHeaderString(HttpHeaders.ALLOW));
        }
        return response.build();
    }

    private Problem problemOf(Throwable thrown) {
        if (thrown instanceof OrderException refusal) {
            return of(refusal);
        }
        if (thrown instanceof InvalidInputException invalid) {
            return Problem.of(400, "invalid-input", message(invalid)).withErrors(invalid.errors());
        }
        if (thrown instanceof InvalidCursorException) {
            return Problem.of(400, "invalid-input", message(thrown))
                    .withErrors(List.of(new Problem.FieldError("cursor", "is not one that this list gave out")));
        }
        if (thrown instanceof WebApplicationException refusal) {
            return Refusals.of(refusal.getResponse().getStatus());
        }
        List<Throwable> causes = Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST_CAUSE)
                .toList();
        if (causes.stream().anyMatch(ProblemMapper::isPassing)) {
            return OutageFilter.UNAVAILABLE;
        }
        if (thrown instanceof IOException || thrown instanceof ProcessingException) {
            LOG.log(Level.FINE, "A request could not be read", thrown);
            return Refusals.of(400);
        }
        LOG.log(Level.SEVERE, "[request " + request.getHeaderString("X-Request-Id") + "] The request failed", thrown);
        return Refusals.of(500);
    }

    /** A pool that has no connection to give reports no state, and Payara drops that of a failed COMMIT or ROLLBACK. */
    private static boolean isPassing(Throwable cause) {
        if (cause instanceof XAException) {
            return true;
        }
        return cause instanceof SQLException failure
                && (failure.getSQLState() == null
                        || PASSING_STATES.stream().anyMatch(failure.getSQLState()::startsWith));
    }

    private static Problem of(OrderException refusal) {
        int status = switch (refusal.reason()) {
            case NOT_FOUND -> 404;
            case OWN_SUBMISSION -> 403;
            case WRONG_STATE -> 409;
            case STALE_VERSION -> 412;
        };
        return Problem.of(status, Refusals.nameOf(refusal.reason().name()), message(refusal));
    }

    private static String message(Throwable thrown) {
        return String.valueOf(thrown.getMessage());
    }
}
