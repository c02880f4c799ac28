package dev.semel.launcher.demo;

import dev.semel.SemelException;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;

/** One user of the HTTP API. An order is named by its path. A refusal is part of the show, so it is not an error. */
record Clerk(URI service, Supplier<String> token) {

    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    static String newKey() {
        return UUID.randomUUID().toString();
    }

    String create(String key, String draft) {
        HttpResponse<String> answer = post("/api/orders", key, draft);
        return answer.headers()
                .firstValue("Location")
                .orElseThrow(() -> new SemelException("The demo could not create an order: " + answer.body()));
    }

    /** Sends the same transition this many times under one key. */
    void act(String order, String verb, int times) {
        String key = newKey();
        for (int i = 0; i < times; i++) {
            post(order + "/" + verb, key, "");
        }
    }

    HttpResponse<String> post(String path, String key, String body) {
        HttpRequest request = HttpRequest.newBuilder(service.resolve(path))
                .timeout(Duration.ofSeconds(30))
                .header("Authorization", "Bearer " + token.get())
                .header("Idempotency-Key", key)
                .header("Content-Type", "application/json")
                .POST(BodyPublishers.ofString(body))
                .build();
        try {
            return CLIENT.send(request, BodyHandlers.ofString());
        } catch (IOException e) {
            throw new SemelException("The demo could not reach the service: " + e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SemelException("The demo is stopping.");
        }
    }
}
