package everygrad.tests

import everygrad.DeviceKind
import everygrad.ErrorKind
import everygrad.F
import everygrad.Tensor
import everygrad.data.DataLoader
import everygrad.data.dataset
import everygrad.data.iterableDataset
import everygrad.distributed.join
import everygrad.init
import everygrad.io.loadFile
import everygrad.io.openStorage
import everygrad.io.readTable
import everygrad.io.saveFile
import everygrad.io.writeFile
import everygrad.manualSeed
import everygrad.models.GPT
import everygrad.models.MLP
import everygrad.nn.BatchNorm1d
import everygrad.nn.LSTM
import everygrad.nn.Layer
import everygrad.nn.Linear
import everygrad.nn.ReLU
import everygrad.nn.Sequential
import everygrad.nn.provideDelegate
import everygrad.ones
import everygrad.optim.Adam
import everygrad.optim.ParamGroup
import everygrad.optim.SGD
import everygrad.optim.lrscheduler.LambdaLR
import everygrad.randn
import everygrad.sample.trainSpirals
import everygrad.scope
import everygrad.tasks.tableJob
import everygrad.tensor
import everygrad.train.StepOutput
import everygrad.train.Trainer
import everygrad.zeros
import java.io.File
import org.junit.Assert.assertArrayEquals
import org.junit.Assert.assertEquals
import org.junit.Assert.assertFalse
import org.junit.Assert.assertNull
import org.junit.Assert.assertSame
import org.junit.Assert.assertTrue
import org.junit.Rule
import org.junit.Test
import org.junit.rules.TemporaryFolder
import org.junit.rules.Timeout

private class Scaled : Layer() {
    val body by Sequential(Linear(4, 16), BatchNorm1d(16), ReLU(), Linear(16, 4, bias = false))
    val scale by parameter(ones(4))
    val shift by buffer(zeros(4))

    override fun forward(input: Tensor) = body.forward(input) * scale + shift
}

class TrainingTest {
    @get:Rule
    val scratch = TemporaryFolder()

    @get:Rule
    val timeout: Timeout = Timeout.seconds(300)

    private val cpu = init(DeviceKind.CPU, threads = 2)

    // Sizes that counted up would be taken for the numbers of the rows.
    private val table = List(200) { it * 37 % 200 + 0.5 }.joinToString("\n", "size,kind\n") {
        "$it,${if (it < 100) "small" else "großé"}"
    }

    @Test
    fun membersAreNamedAfterTheirProperties() {
        val model = scope { Scaled() }
        val norm = listOf("weight", "bias", "running_mean", "running_var", "num_batches_tracked").map { "body.1.$it" }
        assertEquals(
            listOf("scale", "shift", "body.0.weight", "body.0.bias") + norm + "body.3.weight",
            model.stateDict().keys.toList()
        )
        assertNull((model.body[3] as Linear).bias)
        model.eval()
        assertFalse(model.body[1].training)

        val file = scratch.newFile()
        saveFile(model.stateDict(), file)
        val copy = Scaled().apply { eval() }
        assertEquals(emptyList<String>(), copy.loadStateDict(loadFile(file).tensors).missingKeys)
        val x = randn(3, 4)
        assertArrayEquals(model.forward(x).toFloatArray(), copy.forward(x).toFloatArray(), 0f)
    }

    @Test
    fun builtInModules() {
        assertEquals(listOf(5, 2, 4), LSTM(3, 4).forward(randn(5, 2, 3)).output.shape)
        assertEquals(listOf(3, 8), MLP(4, listOf(8), 3).layers[1].weight.shape)
        val gpt = GPT(vocabSize = 11, blockSize = 8, nLayer = 1, nHead = 2, nEmbd = 8)
        assertEquals(listOf(1, 2, 11), gpt.forward(tensor(intArrayOf(1, 2), listOf(1, 2))).shape)
        val tied = Sequential(Linear(2, 2, bias = false), Linear(2, 2, bias = false))
        (tied[1] as Linear).weight = (tied[0] as Linear).weight
        assertEquals(1, tied.parameters().size)
    }

    @Test
    fun aLoopOfItsOwnTrainsOnEachDeviceAndLeaksNothing() {
        for (kind in DeviceKind.entries) {
            val device = init(kind, memoryBudget = 1L shl 30, cache = scratch.root)
            assertEquals(kind, device.kind)
            manualSeed(0)
            val model = Scaled()
            val x = randn(256, 4)
            val adam = Adam(model.parameters(), lr = 0.02)
            val loader = DataLoader(listOf(x, x.argmax(1)), batchSize = 64, shuffle = true)
            val bytes = List(20) {
                for ((input, target) in loader) {
                    scope {
                        adam.zeroGrad()
                        F.crossEntropy(model.forward(input), target).backward()
                        adam.step()
                    }
                }
                device.synchronize()
                device.memory().bytes
            }
            assertTrue("$bytes", bytes.last() <= bytes[1])
            assertTrue(model.forward(x).argmax(1).eq(x.argmax(1)).sum().item() > 230)
        }
    }

    @Test
    fun groupsAndSchedules() {
        val (a, b) = List(2) { ones(1, requiresGrad = true) }
        val sgd = SGD(listOf(ParamGroup(listOf(a)), ParamGroup(listOf(b), mapOf("weightDecay" to 1))), lr = 0.1)
        val schedule = LambdaLR(sgd, { step -> 1.0 / (step + 1) })
        (a + b).sum().backward()
        sgd.step()
        schedule.step()
        assertValues(a, 0.9)
        assertValues(b, 0.8)
        assertEquals(0.05, sgd.option(0, "lr"), 1e-12)
    }

    @Test
    fun dataSetsOfOnesOwn() {
        val sample = { i: Int -> listOf(tensor(i * i)) }
        for (loader in listOf(
            DataLoader(dataset(5, sample), batchSize = 3),
            DataLoader(iterableDataset { (0..4).asSequence().map(sample).iterator() }, batchSize = 3)
        )) {
            val seen = buildList { for ((batch) in loader) add(batch.toIntArray().toList()) }
            assertEquals(listOf(listOf(0, 1, 4), listOf(9, 16)), seen)
        }
    }

    @Test
    fun theSampleResumesExactlyAfterAnInterrupt() {
        val straight = trainSpirals(openStorage(scratch.newFolder()), 20) {}
        assertTrue(straight.metrics.getValue("accuracy") > 0.95)

        val storage = openStorage(scratch.newFolder())
        val stopped = trainSpirals(storage, 20) { if (it.step == 100) Thread.currentThread().interrupt() }
        assertTrue(Thread.interrupted())
        assertEquals("cancelled", stopped.status)
        val steps = ArrayList<Int>()
        assertEquals(straight, trainSpirals(storage, 20) { steps.add(it.step) })
        assertTrue(steps.first() > 100)
    }

    @Test
    fun whatAStepThrowsIsTheCause() {
        val model = Linear(1, 1)
        val problem = IllegalStateException("no, thanks")
        val trainer = Trainer(model, SGD(model.parameters()), DataLoader(listOf(ones(2, 1))), { throw problem })
        assertSame(problem, assertFails(ErrorKind.INVALID_ARGUMENT, "no, thanks") { trainer.fit() }.cause)
    }

    @Test
    fun aBudgetIsAnErrorToCatch() {
        init(DeviceKind.CPU, memoryBudget = 1L shl 20)
        assertFails(ErrorKind.OUT_OF_MEMORY, "iB") { scope { randn(1 shl 20).toFloatArray() } }
        assertValues(ones(3).sum(), 3)
    }

    @Test
    fun theCommandReadsAModelThatKotlinTrained() {
        val job = tableJob(readTable(table.encodeToByteArray()), "kind", epochs = 20)
        assertEquals("finished", job.trainer().fit().status)
        writeFile(File(scratch.root, "model.safetensors"), job.pipeline().save())
        File(scratch.root, "new.csv").writeText("size\n5\n195\n")
        val printed = command(
            scratch.root,
            "predict",
            "model.safetensors",
            "new.csv"
        ).inputReader(Charsets.UTF_8).readText()
        assertTrue(printed, Regex("(?s)small.*großé").containsMatchIn(printed))
    }

    private fun <T> serving(vararg flags: String, body: (String) -> T): T {
        File(scratch.root, "data.csv").writeText(table)
        return serve(scratch.root, "--table", "data.csv", "--target", "kind", *flags) { link, _ -> body(link) }
    }

    @Test
    fun itJoinsARunAndLeavesOnAnInterrupt() = serving("--epochs", "30", "--token", "a+b/c%d-0123456789") { link ->
        assertFails(ErrorKind.IO, "token") { join(link.substringBefore('#')) }
        val left = join(link) { if (it.round == 5) Thread.currentThread().interrupt() }
        assertTrue(Thread.interrupted())
        assertEquals("cancelled", left.status)

        val losses = ArrayList<Double>()
        val summary = join(link, name = "Kotlin") { event -> event.metrics["loss"]?.let(losses::add) }
        assertEquals("finished", summary.status)
        assertEquals(losses.size, summary.updates)
        assertTrue("$losses", losses.last() < losses.first())
    }

    @Test
    fun itGivesUpOnALinkThatLeadsNowhere() {
        assertFails(ErrorKind.INVALID_ARGUMENT, "a link begins") { join("phone") }
        val closed = serving { it }
        assertFails(ErrorKind.IO, "cannot connect") { join(closed, giveUpAfter = 0.5) }
    }
}
