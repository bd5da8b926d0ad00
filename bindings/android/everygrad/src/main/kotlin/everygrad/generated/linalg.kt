// Generated from the public headers by `npm run generate`. Do not edit.
package everygrad.linalg

import everygrad.*

/** Returns sum(|x| ^ ord) ^ (1 / ord). An `ord` of 0 counts nonzeros. +inf and -inf select the max and min of |x|. */
fun vectorNorm(x: Tensor, ord: Number = 2, dim: Ints? = null, keepdim: Boolean = false, dtype: DType? = null): Tensor = callNative("linalg.vector_norm", x, ord, dim ?: Absent, keepdim, dtype ?: Absent) as Tensor
/** Decomposes a symmetric matrix, of which only the triangle `UPLO`, "L" or "U", is read. */
fun eigh(a: Tensor, UPLO: String = "L"): Eigendecomposition = Eigendecomposition.from(callNative("linalg.eigh", a, UPLO) as Map<*, *>)
/** Returns the eigenvalues of `eigh`. */
fun eigvalsh(a: Tensor, UPLO: String = "L"): Tensor = callNative("linalg.eigvalsh", a, UPLO) as Tensor
/** Returns U, S and Vh with a = U @ diag(S) @ Vh. With `fullMatrices`, U and Vh are square. */
fun svd(a: Tensor, fullMatrices: Boolean = true): SVD = SVD.from(callNative("linalg.svd", a, fullMatrices) as Map<*, *>)
/** Returns the singular values, in falling order. */
fun svdvals(a: Tensor): Tensor = callNative("linalg.svdvals", a) as Tensor
/** Returns an orthogonal Q and an upper triangular R with a = Q @ R. `mode` is "reduced" or "complete". */
fun qr(a: Tensor, mode: String = "reduced"): QR = QR.from(callNative("linalg.qr", a, mode) as Map<*, *>)
/** Returns the lower triangular L with a = L @ L.T, or with `upper` its transpose. `a` must be positive definite. */
fun cholesky(a: Tensor, upper: Boolean = false): Tensor = callNative("linalg.cholesky", a, upper) as Tensor
/** Returns x with a @ x = b, or without `left` with x @ a = b. `b` holds matrices, or a vector for each matrix. */
fun solve(a: Tensor, b: Tensor, left: Boolean = true): Tensor = callNative("linalg.solve", a, b, left) as Tensor
/** Like `solve`, for matrices `b`, and reads only one triangle of `a`. With `unitriangular` its diagonal counts as ones. */
fun solveTriangular(a: Tensor, b: Tensor, upper: Boolean, left: Boolean = true, unitriangular: Boolean = false): Tensor = callNative("linalg.solve_triangular", a, b, upper, left, unitriangular) as Tensor
/** Returns the inverse. */
fun inv(a: Tensor): Tensor = callNative("linalg.inv", a) as Tensor
/** Returns the pseudoinverse. Singular values up to `rtol` times the largest count as zero. That defaults to float32's epsilon times the longer side. */
fun pinv(a: Tensor, rtol: Number? = null): Tensor = callNative("linalg.pinv", a, rtol ?: Absent) as Tensor
/** Returns the determinant. */
fun det(a: Tensor): Tensor = callNative("linalg.det", a) as Tensor
/** Returns the determinant's sign, and the logarithm of its magnitude. */
fun slogdet(a: Tensor): SignAndLogDet = SignAndLogDet.from(callNative("linalg.slogdet", a) as Map<*, *>)
/** Multiplies a square matrix by itself `n` times. A negative `n` does so with the inverse. */
fun matrixPower(a: Tensor, n: Int): Tensor = callNative("linalg.matrix_power", a, n) as Tensor
/** Returns the norm "fro" or "nuc" of the matrices over `dim`. */
fun matrixNorm(a: Tensor, ord: String = "fro", dim: Ints? = null, keepdim: Boolean = false): Tensor = callNative("linalg.matrix_norm", a, ord, dim ?: Absent, keepdim) as Tensor
/** Returns the largest column sum (1), row sum (infinity) or singular value (2), or for a negative `ord` the smallest. */
fun matrixNorm(a: Tensor, ord: Number, dim: Ints? = null, keepdim: Boolean = false): Tensor = callNative("linalg.matrix_norm", a, ord, dim ?: Absent, keepdim) as Tensor
/** Returns the cross products of the vectors of three elements along `dim`. */
fun cross(a: Tensor, other: Tensor, dim: Int = -1): Tensor = callNative("linalg.cross", a, other, dim) as Tensor

data class Eigendecomposition(
    /** In rising order. */
    val eigenvalues: Tensor,
    /** One in each column. Its sign is arbitrary. */
    val eigenvectors: Tensor,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("eigenvalues" to eigenvalues, "eigenvectors" to eigenvectors)
    internal companion object {
        fun from(map: Map<*, *>): Eigendecomposition = Eigendecomposition(map["eigenvalues"] as Tensor, map["eigenvectors"] as Tensor)
    }
}

data class SVD(
    val U: Tensor,
    val S: Tensor,
    val Vh: Tensor,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("U" to U, "S" to S, "Vh" to Vh)
    internal companion object {
        fun from(map: Map<*, *>): SVD = SVD(map["U"] as Tensor, map["S"] as Tensor, map["Vh"] as Tensor)
    }
}

data class QR(
    val Q: Tensor,
    val R: Tensor,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("Q" to Q, "R" to R)
    internal companion object {
        fun from(map: Map<*, *>): QR = QR(map["Q"] as Tensor, map["R"] as Tensor)
    }
}

data class SignAndLogDet(
    val sign: Tensor,
    val logabsdet: Tensor,
) : Struct() {
    override fun fields(): Map<String, Any?> = mapOf("sign" to sign, "logabsdet" to logabsdet)
    internal companion object {
        fun from(map: Map<*, *>): SignAndLogDet = SignAndLogDet(map["sign"] as Tensor, map["logabsdet"] as Tensor)
    }
}
