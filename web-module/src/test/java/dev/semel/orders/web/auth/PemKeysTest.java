package dev.semel.orders.web.auth;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import dev.semel.orders.web.Mutations;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PemKeysTest {

    @Test
    void keysAreFoundAmongCommentsAndWindowsLineEndings() throws Exception {
        String pem = "\uFEFF# current\n" + Keys.pem(Keys.RSA) + "next:\n" + Keys.pem(Keys.P256);

        List<JWK> keys = PemKeys.parse(pem.replaceAll("\r?\n", "\r\n")).getKeys();

        assertThat(keys)
                .extracting(JWK::computeThumbprint)
                .containsExactly(Keys.RSA.computeThumbprint(), Keys.P256.computeThumbprint());
    }

    @Test
    void aCertificateGivesItsKey(@TempDir Path directory) throws Exception {
        String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool") + "";
        String store = " -alias a -storepass password -keystore store";
        for (String arguments : List.of("-genkeypair -keyalg EC -dname CN=issuer", "-exportcert -rfc -file a.pem")) {
            List<String> command = new ArrayList<>(List.of((arguments + store).split(" ")));
            command.add(0, keytool);
            assertThat(new ProcessBuilder(command)
                            .directory(directory.toFile())
                            .start()
                            .waitFor())
                    .isZero();
        }

        assertThat(PemKeys.parse(Files.readString(directory.resolve("a.pem"))).getKeys())
                .singleElement()
                .isInstanceOf(ECKey.class);
    }

    @Test
    void aDamagedFileGivesKeysOrSaysThatItCannot() throws Exception {
        AtomicInteger refused = new AtomicInteger();
        for (JWK key : List.of(Keys.RSA, Keys.P256)) {
            Mutations.of(Keys.pem(key), 2_000, "A", "/", "=", "-", "\n").forEach(pem -> {
                try {
                    assertThat(PemKeys.parse(pem).getKeys()).hasSize(1);
                } catch (GeneralSecurityException expected) {
                    refused.incrementAndGet();
                }
            });
        }
        assertThat(refused).hasValueGreaterThan(2_000);
    }
}
