package dev.semel.it.harness;

import java.io.File;
import java.net.URISyntaxException;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Parts for the WARs that tests deploy. */
public final class Archives {

    private Archives() {}

    /** A copy of the packaged service, to add to. */
    public static WebArchive service() {
        return ShrinkWrap.createFromZipFile(
                WebArchive.class, Checkout.file("web-module/target/semel.war").toFile());
    }

    /** The jar, or the directory, that a class was loaded from. */
    public static File origin(Class<?> type) {
        try {
            return new File(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
