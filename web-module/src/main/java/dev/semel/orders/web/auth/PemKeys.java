package dev.semel.orders.web.auth;

import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.cert.CertificateFactory;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.X509EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the public keys and certificates of a PEM file. Nimbus would need Bouncy Castle for it. */
final class PemKeys {
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN (PUBLIC KEY|CERTIFICATE)-----([^-]+)-----END \\1-----");

    private PemKeys() {}

    static JWKSet parse(String pem) throws GeneralSecurityException {
        List<JWK> keys = new ArrayList<>();
        for (Matcher block = BLOCK.matcher(pem); block.find(); ) {
            byte[] der = decode(block.group(2));
            keys.add(toJwk(
                    block.group(1).equals("CERTIFICATE")
                            ? CertificateFactory.getInstance("X.509")
                                    .generateCertificate(new ByteArrayInputStream(der))
                                    .getPublicKey()
                            : publicKey(new X509EncodedKeySpec(der))));
        }
        if (keys.isEmpty()) {
            throw new InvalidKeySpecException("the file holds no PUBLIC KEY or CERTIFICATE block");
        }
        return new JWKSet(keys);
    }

    private static byte[] decode(String base64) throws InvalidKeySpecException {
        try {
            return Base64.getMimeDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw new InvalidKeySpecException("a block is not valid Base64", e);
        }
    }

    private static PublicKey publicKey(X509EncodedKeySpec spec) throws GeneralSecurityException {
        try {
            return KeyFactory.getInstance("RSA").generatePublic(spec);
        } catch (InvalidKeySpecException notRsa) {
            return KeyFactory.getInstance("EC").generatePublic(spec);
        }
    }

    private static JWK toJwk(PublicKey key) throws InvalidKeySpecException {
        if (key instanceof RSAPublicKey rsa) {
            return new RSAKey.Builder(rsa).build();
        }
        if (key instanceof ECPublicKey ec) {
            try {
                return new ECKey.Builder(Curve.forECParameterSpec(ec.getParams()), ec).build();
            } catch (RuntimeException e) {
                throw new InvalidKeySpecException("an EC key must be a point on P-256, P-384 or P-521", e);
            }
        }
        throw new InvalidKeySpecException("a key must be RSA or EC, not " + key.getAlgorithm());
    }
}
