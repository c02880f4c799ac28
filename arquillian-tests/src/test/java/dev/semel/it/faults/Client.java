package dev.semel.it.faults;

import dev.semel.it.faults.Command.Reply;
import dev.semel.it.harness.Answer;
import dev.semel.it.harness.Http;
import dev.semel.it.harness.Node;
import dev.semel.it.harness.Orders;
import dev.semel.it.harness.Relay;
import dev.semel.it.harness.Token;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;

/** Runs workflows, and sends each command under one key to either node until it has an answer. */
final class Client implements Callable<Void> {
    /** Short, so that a retry often meets its first attempt still running. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final String name;
    private final List<Node> nodes;
    private final Traffic traffic;
    private final String buyer;
    private final String approver;

    /** Apart from the rest, so that a seed gives the same workflows however many retries they take. */
    private final Random workflows;

    private final Random chance;
    private int keysUsed;

    /** {@code version} is for If-Match, or 0. In a body, the key stands in for the supplier. */
    private record Request(String method, String path, String jwt, int version, String body) {
        Map<String, String> headers(String key) {
            Map<String, String> headers = new HashMap<>(Map.of(
                    "Authorization", "Bearer " + jwt, "Idempotency-Key", key, "Content-Type", "application/json"));
            if (version > 0) {
                headers.put("If-Match", "\"" + version + "\"");
            }
            return headers;
        }
    }

    Client(String name, Token token, List<Node> nodes, Traffic traffic, long seed) {
        this.name = name;
        this.nodes = nodes;
        this.traffic = traffic;
        buyer = token.jwt();
        approver = token.user("bob").jwt();
        workflows = new Random(seed);
        chance = new Random(workflows.nextLong());
    }

    @Override
    public Void call() throws InterruptedException {
        while (!traffic.ending) {
            int workflow = workflows.nextInt(30);
            if (workflow < 18) {
                purchase(workflow);
            } else {
                boolean declined = workflow < 20;
                run(
                        new Request("POST", "/api/charges/" + (declined ? "empty" : "good"), buyer, 0, ""),
                        declined ? 402 : 200);
            }
        }
        return null;
    }

    private void purchase(int variant) throws InterruptedException {
        String draft = Orders.DRAFT.replace("Northwind", nextKey());
        Optional<String> id = run(new Request("POST", "/api/orders", buyer, 0, draft), 201);
        if (id.isEmpty()) {
            return;
        }
        String order = "/api/orders/" + id.get();
        if (variant % 2 == 0
                && run(new Request("PUT", order, buyer, 1, draft.replace("BOLT", "NUT")), 200)
                        .isEmpty()) {
            return;
        }
        // The service checks the version after the order has changed and raised its event.
        if (variant < 3) {
            run(new Request("POST", order + "/cancel", buyer, 99, ""), 412);
        }
        if (run(new Request("POST", order + "/submit", buyer, 0, ""), 200).isPresent()) {
            String verb = List.of("/approve", "/reject", "/cancel").get(variant % 3);
            run(new Request("POST", order + verb, approver, 0, ""), 200);
        }
    }

    private String nextKey() {
        return name + "-" + keysUsed;
    }

    /** Gives the id in the answer, unless the command was refused or the client gave up after hanging up. */
    private Optional<String> run(Request request, int expected) throws InterruptedException {
        String key = nextKey();
        keysUsed++;
        List<Reply> replies = new ArrayList<>();
        int wanted = chance.nextInt(10) == 0 ? 2 : 1;
        while (replies.size() < wanted) {
            Node node = nodes.get(chance.nextInt(nodes.size()));
            if (Relay.take(traffic.hangUps)) {
                hangUp(node, request, key);
                if (chance.nextInt(4) == 0) {
                    break;
                }
            } else if (!send(node, request, key).map(replies::add).isPresent()) {
                // A command that met a fault is the one most worth asking for twice.
                wanted = 2;
                Thread.sleep(chance.nextInt(40));
            }
        }
        traffic.record(new Command(key, expected, replies));
        return replies.stream().map(Reply::resource).filter(id -> !id.isEmpty()).findFirst();
    }

    /** Empty if the answer is missing, or asks for a retry. */
    private Optional<Reply> send(Node node, Request request, String key) {
        Http http = node.http().timeout(PATIENCE);
        for (Map.Entry<String, String> header : request.headers(key).entrySet()) {
            http = http.header(header.getKey(), header.getValue());
        }
        Answer answer;
        try {
            answer = http.send(request.method(), request.path(), BodyPublishers.ofString(request.body()));
        } catch (UncheckedIOException e) {
            traffic.count("no answer");
            return Optional.empty();
        }
        if (answer.header("Retry-After") != null && (answer.status() == 503 || answer.status() == 409)) {
            traffic.count(answer.text("type").replace("urn:semel:problem:", ""));
            return Optional.empty();
        }
        traffic.count(answer.header("Idempotent-Replayed") == null ? "" + answer.status() : "replayed");
        String content = answer.header("Location") + " " + answer.header("ETag") + " " + answer.body();
        return Optional.of(new Reply(answer.status(), answer.status() < 300 ? answer.text("id") : "", content));
    }

    /** Sends the request, or sometimes only a part of it, and resets the connection. */
    private void hangUp(Node node, Request request, String key) throws InterruptedException {
        StringBuilder text =
                new StringBuilder(request.method() + " " + request.path() + " HTTP/1.1\r\nHost: localhost\r\n");
        request.headers(key).forEach((header, value) -> text.append(header + ": " + value + "\r\n"));
        text.append("Content-Length: " + request.body().length() + "\r\n\r\n" + request.body());
        byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
        try (Socket socket = new Socket(node.address().getHost(), node.port())) {
            socket.setSoLinger(true, 0);
            socket.getOutputStream().write(bytes, 0, bytes.length - (chance.nextInt(5) == 0 ? 10 : 0));
            Thread.sleep(chance.nextInt(10));
            traffic.count("hung up");
        } catch (IOException e) {
            traffic.count("no answer");
        }
    }
}
