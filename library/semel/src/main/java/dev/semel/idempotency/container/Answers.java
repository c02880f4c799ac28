package dev.semel.idempotency.container;

import dev.semel.SemelException;
import dev.semel.http.Problem;
import dev.semel.idempotency.IdempotencyException;
import dev.semel.idempotency.InvalidKeyException;
import dev.semel.idempotency.KeyInFlightException;
import dev.semel.idempotency.KeyReusedException;
import dev.semel.idempotency.LeaseLostException;
import dev.semel.idempotency.OutcomeUnknownException;
import dev.semel.idempotency.UnreadableResultException;
import dev.semel.internal.Settings;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import java.time.Duration;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.eclipse.microprofile.config.ConfigProvider;

/** What HTTP clients are told of the engine's exceptions. */
final class Answers {
    private static final Logger LOG = Logger.getLogger(Answers.class.getName());
    private static final Duration SOON = Duration.ofSeconds(1);

    static final Problem OUTCOME_UNKNOWN = Problem.of(
                    503, "outcome-unknown", "The command may or may not have taken effect; retry with the same key")
            .withRetryAfter(SOON);

    private Answers() {}

    static void replace(ContainerResponseContext response, Problem problem) {
        Response replacement = problem.response().build();
        response.setStatus(problem.status());
        response.setEntity(replacement.getEntity());
        response.getHeaders().remove(HttpHeaders.LOCATION);
        response.getHeaders().remove(HttpHeaders.ETAG);
        response.getHeaders().putAll(replacement.getHeaders());
    }

    /** Carries a stored response out of a resource method whose return type cannot. */
    static final class Replay extends SemelException {
        private static final long serialVersionUID = 1L;

        private final transient StoredResponse response;

        Replay(StoredResponse response) {
            super("A stored response is being replayed");
            this.response = response;
        }

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }

    static final class ForReplay implements ExceptionMapper<Replay> {
        @Override
        public Response toResponse(Replay replay) {
            return replay.response.toResponse();
        }
    }

    static final class ForInvalidKey implements ExceptionMapper<InvalidKeyException> {
        @Override
        public Response toResponse(InvalidKeyException e) {
            String detail = String.valueOf(e.getMessage());
            return Problem.of(400, "invalid-idempotency-key", detail)
                    .withErrors(List.of(new Problem.FieldError(RequestKey.HEADER, detail)))
                    .response()
                    .build();
        }
    }

    static final class ForAnonymous implements ExceptionMapper<AnonymousCallerException> {
        @Override
        public Response toResponse(AnonymousCallerException e) {
            return Problem.of(401, "unauthenticated", String.valueOf(e.getMessage()))
                    .response()
                    .build();
        }
    }

    static final class ForEngine implements ExceptionMapper<IdempotencyException> {
        private static final String REUSE_STATUS = "semel.idempotency.key-reuse-status";

        private final int reuseStatus = Settings.of(ConfigProvider.getConfig()).number(REUSE_STATUS, 409);

        ForEngine() {
            if (reuseStatus != 409 && reuseStatus != 422) {
                throw Settings.invalid(REUSE_STATUS, reuseStatus + "", "409 or 422");
            }
        }

        @Override
        public Response toResponse(IdempotencyException e) {
            return problemOf(e).response().build();
        }

        private Problem problemOf(IdempotencyException e) {
            if (e instanceof KeyReusedException) {
                return Problem.of(
                        reuseStatus,
                        "key-reused",
                        "This Idempotency-Key was used for a different request; use a new key");
            }
            if (e instanceof KeyInFlightException inFlight) {
                return Problem.of(409, "key-in-flight", "The first request with this Idempotency-Key is still running")
                        .withRetryAfter(inFlight.retryAfter());
            }
            LOG.log(Level.WARNING, e.getMessage(), e);
            if (e instanceof OutcomeUnknownException || e instanceof LeaseLostException) {
                return OUTCOME_UNKNOWN;
            }
            return e instanceof UnreadableResultException
                    ? Problem.of(
                            500,
                            "result-unreadable",
                            "The command already took effect, but its stored result cannot be read")
                    : Problem.of(500, "result-not-stored", "The command's result could not be stored");
        }
    }
}
