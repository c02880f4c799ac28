package dev.semel.orders.web.outbox;

import dev.semel.http.Problem;
import dev.semel.outbox.OutboxException;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;

/** Answers the outbox's refusals with problem details. */
@Provider
public class OutboxProblems implements ExceptionMapper<OutboxException> {

    @Override
    public Response toResponse(OutboxException refusal) {
        String detail = String.valueOf(refusal.getMessage());
        Problem problem = switch (refusal.reason()) {
            case NOT_FOUND -> Problem.of(404, "not-found", detail);
            case WRONG_STATE -> Problem.of(409, "wrong-state", detail);
            case CURSOR_EXPIRED -> Problem.of(410, "cursor-expired", detail);
        };
        return problem.response().build();
    }
}
