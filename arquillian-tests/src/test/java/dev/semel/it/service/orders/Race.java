package dev.semel.it.service.orders;

import dev.semel.it.harness.Answer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.Supplier;

/** Sends requests at the same moment. */
final class Race {
    private Race() {}

    static List<Answer> of(List<Supplier<Answer>> requests) {
        Phaser start = new Phaser(requests.size());
        List<CompletableFuture<Answer>> running = requests.stream()
                .map(request -> inBackground(() -> {
                    start.arriveAndAwaitAdvance();
                    return request.get();
                }))
                .toList();
        return running.stream().map(CompletableFuture::join).toList();
    }

    static CompletableFuture<Answer> inBackground(Supplier<Answer> request) {
        return CompletableFuture.supplyAsync(request, work -> new Thread(work).start());
    }
}
