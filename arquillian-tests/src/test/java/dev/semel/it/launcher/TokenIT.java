package dev.semel.it.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.semel.it.harness.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TokenIT {

    @TempDir
    Path data;

    @Test
    void printsOnlyAJwtWithTheGivenClaims() throws Exception {
        Program.Result result = token(data, Map.of());

        assertThat(result.status()).isZero();
        assertThat(result.err()).isEmpty();
        assertThat(result.out()).matches("[\\w-]+\\.[\\w-]+\\.[\\w-]+\n");
        JWTClaimsSet claims = SignedJWT.parse(result.out().strip()).getJWTClaimsSet();
        assertThat(claims.getClaims())
                .containsEntry("sub", "ada")
                .containsEntry("tenant", "acme")
                .containsEntry("groups", List.of("buyer", "approver"));
        assertThat(claims.getExpirationTime()).isInTheFuture();
    }

    @Test
    void commandsThatRaceOnANewDirectoryAgreeOnOneKey() throws Exception {
        List<CompletableFuture<Program.Result>> racing = Stream.generate(() ->
                        CompletableFuture.supplyAsync(() -> token(data, Map.of()), task -> new Thread(task).start()))
                .limit(3)
                .toList();

        for (CompletableFuture<Program.Result> result : racing) {
            assertThat(verifies(result.join(), data)).isTrue();
        }
    }

    @Test
    void eachDataDirectoryHasItsOwnKey(@TempDir Path other) throws Exception {
        token(other, Map.of());

        assertThat(verifies(token(data, Map.of()), other)).isFalse();
    }

    @Test
    void aRealIssuerTurnsDevelopmentTokensOff() {
        Map<String, String> real =
                Map.of("SEMEL_JWT_ISSUER", "real", "SEMEL_JWT_AUDIENCE", "semel", "SEMEL_JWT_KEYS", "keys.pem");

        RefusalIT.assertRefused(token(data, real), "Development tokens are off");
    }

    static Program.Result token(Path data, Map<String, String> environment) {
        return Program.semel(
                environment, "token", "--data-dir=" + data, "--user=ada", "--tenant=acme", "--roles=buyer,approver");
    }

    private static boolean verifies(Program.Result token, Path data) throws Exception {
        RSAKey key = RSAKey.parse(Files.readString(data.resolve("development-key.json")));
        return SignedJWT.parse(token.out().strip()).verify(new RSASSAVerifier(key.toPublicJWK()));
    }
}
