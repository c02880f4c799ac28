package dev.semel.it.adopter.app;

import dev.semel.idempotency.container.IdempotencyKey;
import dev.semel.idempotency.container.Idempotent;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.util.StringJoiner;
import java.util.concurrent.Callable;

/** Calls {@link Commands}, and answers with what the calling code got: the result, or 500 and what was thrown. */
@Path("/calls/{style}")
@RequestScoped
public class Calls {
    @Inject
    Commands commands;

    @Inject
    Commands.Bean bean;

    @Inject
    Enclosing enclosing;

    @PathParam("style")
    Style style;

    @QueryParam("amount")
    int amount;

    /** What a command can be called from. */
    @ApplicationScoped
    public static class Enclosing {
        @Transactional
        public String transaction(Callable<String> body) throws Exception {
            return body.call();
        }

        @Idempotent(scope = "outer")
        public String command(@IdempotencyKey String key) throws Exception {
            return Calls.NESTED.get().call();
        }
    }

    /** Beside the arguments, since a lambda has no fingerprint. */
    private static final ThreadLocal<Callable<String>> NESTED = new ThreadLocal<>();

    @POST
    public Response once() {
        return report(this::call);
    }

    @POST
    @Path("/twice")
    public Response twiceInOneTransaction() {
        return report(() -> enclosing.transaction(() -> call() + " " + call()));
    }

    @POST
    @Path("/enclosed")
    public Response inLongerTransaction() {
        return report(() -> enclosing.transaction(() -> thenAsScripted(call())));
    }

    @POST
    @Path("/nested")
    public Response inAnotherCommand() {
        NESTED.set(() -> thenAsScripted(call()));
        return report(() -> enclosing.command("outer-" + Script.key()));
    }

    @POST
    @Path("/recursive")
    public Response inItself() {
        NESTED.set(() -> enclosing.command(Script.key()));
        return report(() -> enclosing.command(Script.key()));
    }

    private String call() throws IOException {
        String key = Script.header("Idempotency-Key");
        return switch (style) {
            case JOINED -> commands.joined(key, amount);
            case JOINED_TRANSACTIONAL -> commands.joinedTransactional(key, amount);
            case AUTONOMOUS -> commands.autonomous(key, amount);
            case AUTONOMOUS_TRANSACTIONAL -> commands.autonomousTransactional(key, amount);
            case AUTONOMOUS_EJB -> bean.autonomous(key, amount);
        };
    }

    private static String thenAsScripted(String result) {
        Trace.add(Script.key(), "returned", "");
        if (Script.says("then-throw")) {
            throw new IllegalStateException("afterwards");
        }
        return result;
    }

    private static Response report(Callable<String> call) {
        Response.ResponseBuilder response;
        try {
            response = Response.ok(call.call());
        } catch (Exception | AssertionError e) {
            StringJoiner causes = new StringJoiner("\n");
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                causes.add(cause.toString());
            }
            response = Response.serverError().entity(causes.toString());
        } finally {
            NESTED.remove();
        }
        return response.header("X-Thread", Thread.currentThread().getName()).build();
    }
}
