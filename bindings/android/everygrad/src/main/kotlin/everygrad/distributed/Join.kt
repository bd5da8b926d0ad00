// Runs a worker over a WebSocket. OkHttp's threads only queue socket events. The calling thread does all other work.
package everygrad.distributed

import everygrad.ErrorKind
import everygrad.EverygradException
import everygrad.Tensor
import everygrad.data.Dataset
import everygrad.io.Chats
import everygrad.io.Folder
import everygrad.io.Storage
import everygrad.io.Table
import everygrad.nn.Module
import everygrad.optim.Optimizer
import everygrad.tasks.Pipeline
import everygrad.train.StepOutput
import java.net.URLDecoder
import java.security.cert.CertificateException
import java.security.cert.X509Certificate
import java.util.concurrent.LinkedBlockingQueue
import java.util.concurrent.TimeUnit
import javax.net.ssl.SSLContext
import javax.net.ssl.X509TrustManager
import okhttp3.HttpUrl
import okhttp3.HttpUrl.Companion.toHttpUrlOrNull
import okhttp3.OkHttpClient
import okhttp3.Request
import okhttp3.Response
import okhttp3.WebSocket
import okhttp3.WebSocketListener
import okio.ByteString
import okio.ByteString.Companion.toByteString

private const val LONGEST_SLEEP_MS = 100L
private const val NORMAL_CLOSURE = 1000

/** Trusts the one certificate that has this SHA-256, whatever host it names. */
private fun OkHttpClient.Builder.pin(fingerprint: String) = apply {
    val trust = object : X509TrustManager {
        override fun checkServerTrusted(chain: Array<X509Certificate>, type: String) {
            if (chain[0].encoded.toByteString().sha256().hex() != fingerprint) {
                throw CertificateException("its certificate does not have the link's fingerprint")
            }
        }

        override fun checkClientTrusted(chain: Array<X509Certificate>, type: String) = throw CertificateException()

        override fun getAcceptedIssuers() = emptyArray<X509Certificate>()
    }
    sslSocketFactory(SSLContext.getInstance("TLS").apply { init(null, arrayOf(trust), null) }.socketFactory, trust)
    hostnameVerifier { _, _ -> true }
}

private class Client(private val worker: Worker, private val address: HttpUrl, fingerprint: String?) :
    WebSocketListener(),
    AutoCloseable {
    private val http = OkHttpClient.Builder().followRedirects(false).apply { fingerprint?.let { pin(it) } }.build()
    private val queue = LinkedBlockingQueue<Pair<WebSocket, () -> Unit>>()
    private var socket: WebSocket? = null
    private var isOpen = false
    private var dueAt = System.nanoTime()

    override fun onOpen(webSocket: WebSocket, response: Response) = post(webSocket) {
        isOpen = true
        worker.connect()
    }

    override fun onMessage(webSocket: WebSocket, bytes: ByteString) =
        post(webSocket) { worker.receive(bytes.toByteArray()) }

    override fun onClosing(webSocket: WebSocket, code: Int, reason: String) = post(webSocket) { drop("") }

    override fun onFailure(webSocket: WebSocket, t: Throwable, response: Response?) =
        post(webSocket) { drop(if (isOpen) "" else "cannot connect to $address: ${t.message}") }

    private fun post(from: WebSocket, action: () -> Unit) {
        queue.add(from to action)
    }

    private fun drop(reason: String) {
        socket?.close(NORMAL_CLOSURE, null)
        socket = null
        isOpen = false
        dueAt = System.nanoTime() + (worker.disconnect(reason) * 1e9).toLong()
    }

    private fun flush() {
        if (!isOpen) return
        generateSequence(worker::nextMessage).forEach { socket?.send(it.toByteString()) }
        if (!worker.isOpen()) drop("")
    }

    private fun awaitQueue(): Pair<WebSocket, () -> Unit>? = try {
        queue.poll(LONGEST_SLEEP_MS, TimeUnit.MILLISECONDS)
    } catch (_: InterruptedException) {
        Thread.currentThread().interrupt()
        null
    }

    /** Waits for the network if the worker is idle, and advances the worker. */
    fun advance(): List<Event> {
        if (Thread.currentThread().isInterrupted) worker.cancel()
        val isIdle = !worker.hasWork()
        if (isIdle && socket == null && System.nanoTime() - dueAt >= 0) {
            socket = http.newWebSocket(Request.Builder().url(address).build(), this)
        }
        for ((from, action) in generateSequence(if (isIdle) awaitQueue() else queue.poll()) { queue.poll() }) {
            if (from === socket) action()
        }
        flush()
        return if (worker.hasWork()) worker.advance().also { flush() } else emptyList()
    }

    override fun close() {
        if (isOpen) socket?.close(NORMAL_CLOSURE, null) else socket?.cancel()
        http.dispatcher.executorService.shutdown()
    }
}

/**
 * Joins the run at `url` as a worker, and returns when the run finishes. Reconnects whenever the connection is lost.
 * Interrupt the thread to leave the run. `model` defaults to the model of the coordinator's job. The other arguments
 * are those of [Worker].
 */
fun join(
    url: String,
    name: String? = null,
    model: Module? = null,
    step: ((List<Tensor>) -> StepOutput)? = null,
    optimizer: Optimizer? = null,
    dataset: Dataset? = null,
    table: Table? = null,
    images: Folder? = null,
    text: String? = null,
    onTask: ((String, Payload) -> Payload)? = null,
    giveUpAfter: Number = 600,
    audio: Folder? = null,
    chats: Chats? = null,
    secure: Boolean = false,
    epsilon: Number? = null,
    delta: Number = 1e-5,
    base: Pipeline? = null,
    cache: Storage? = null,
    onEvent: (Event) -> Unit = {}
): WorkerSummary {
    val page = url.trim().substringBefore('#').replace(Regex("^ws"), "http").toHttpUrlOrNull()
        ?: throw EverygradException(ErrorKind.INVALID_ARGUMENT, "join: a link begins with http(s):// or ws(s)://")
    val address = page.newBuilder().query(null).addPathSegment("socket").build()
    val fingerprint = page.queryParameter("fingerprint")?.lowercase()
    if (fingerprint != null && !page.isHttps) {
        throw EverygradException(ErrorKind.INVALID_ARGUMENT, "join: a link with a fingerprint begins with https://")
    }
    val token = URLDecoder.decode(url.trim().substringAfter("#token=", "").replace("+", "%2B"), "UTF-8")
    val worker = Worker(
        name, token, model, step, optimizer, dataset, table, images, text, onTask, giveUpAfter,
        audio = audio, chats = chats, secure = secure, epsilon = epsilon, delta = delta, base = base, cache = cache
    )
    return worker.use {
        Client(worker, address, fingerprint).use { while (!worker.done()) it.advance().forEach(onEvent) }
        worker.summary()
    }
}
