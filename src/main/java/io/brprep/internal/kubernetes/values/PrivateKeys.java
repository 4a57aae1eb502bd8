package io.brprep.internal.kubernetes.values;

import com.google.common.primitives.Bytes;
import io.brprep.internal.core.UnusableException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;

/** Reads a PEM private key in PKCS#8, PKCS#1 or SEC1. */
public final class PrivateKeys {
  private static final byte SEQUENCE = 0x30;
  private static final byte OCTET_STRING = 0x04;
  private static final byte[] VERSION_ZERO = {0x02, 0x01, 0x00};

  private PrivateKeys() {}

  /** The key's algorithm is that of its public half, which the certificate gives. */
  public static PrivateKey read(byte[] file, PublicKey publicKey, String what) {
    Pem block =
        Pem.blocks(file).stream()
            .filter(it -> it.label().endsWith("PRIVATE KEY"))
            .findFirst()
            .orElseThrow(() -> new UnusableException(what + " holds no PEM private key"));
    if (block.isEncrypted()) {
      throw new UnusableException(what + " is encrypted, which is not supported");
    }
    try {
      byte[] pkcs8 =
          block.label().equals("PRIVATE KEY") ? block.der() : wrap(block.der(), publicKey);
      PrivateKey key =
          KeyFactory.getInstance(publicKey.getAlgorithm())
              .generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
      if (!arePair(key, publicKey)) {
        throw new UnusableException(what + " does not match its certificate");
      }
      return key;
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new UnusableException(
          "%s is not the %s key that its certificate needs, in PKCS#1, PKCS#8 or SEC1"
              .formatted(what, publicKey.getAlgorithm()),
          e);
    }
  }

  /** The server would merely hang up on a wrong key. */
  private static boolean arePair(PrivateKey key, PublicKey publicKey)
      throws GeneralSecurityException {
    if (key instanceof RSAKey rsa && publicKey instanceof RSAKey rsaPublic) {
      return rsa.getModulus().equals(rsaPublic.getModulus());
    }
    Signature signature =
        Signature.getInstance(key instanceof ECKey ? "SHA256withECDSA" : key.getAlgorithm());
    signature.initSign(key);
    signature.update(publicKey.getEncoded());
    byte[] signed = signature.sign();
    signature.initVerify(publicKey);
    signature.update(publicKey.getEncoded());
    return signature.verify(signed);
  }

  /** The JDK reads only PKCS#8, which is a PKCS#1 or SEC1 key behind the name of its algorithm. */
  private static byte[] wrap(byte[] key, PublicKey publicKey) {
    return der(
        SEQUENCE, Bytes.concat(VERSION_ZERO, algorithmOf(publicKey), der(OCTET_STRING, key)));
  }

  /** The first member of the sequence that encodes a public key. It is under 128 bytes long. */
  private static byte[] algorithmOf(PublicKey publicKey) {
    byte[] encoded = publicKey.getEncoded();
    int start = 2 + (encoded[1] < 0 ? encoded[1] & 0x7F : 0);
    return Arrays.copyOfRange(encoded, start, start + 2 + encoded[start + 1]);
  }

  private static byte[] der(byte tag, byte[] content) {
    int length = content.length;
    byte[] header =
        length < 0x80
            ? new byte[] {tag, (byte) length}
            : length < 0x100
                ? new byte[] {tag, (byte) 0x81, (byte) length}
                : new byte[] {tag, (byte) 0x82, (byte) (length >> 8), (byte) length};
    return Bytes.concat(header, content);
  }
}
