import pytest

torch = pytest.importorskip("torch")
eight_bit = pytest.importorskip("firsthand.judges.offline.eight_bit")
pytestmark = pytest.mark.skipif(not eight_bit.cpu_has("avx2"), reason="Only x86 CPUs use 8 bits")


@pytest.fixture
def layer():
    torch.manual_seed(0)
    return torch.randn(96, 768) / 28, torch.randn(96)


def test_the_pinned_torch_has_the_operators():
    assert eight_bit.works_here()


def test_a_torch_whose_operators_have_changed_falls_back(monkeypatch):
    monkeypatch.setattr(torch.ops.onednn, "qlinear_prepack", torch.ops.onednn.qlinear_pointwise)
    assert not eight_bit.works_here.__wrapped__()


def test_one_huge_activation_does_not_erase_the_rest(layer):
    weight, bias = layer
    weight[:, 5] = 0
    states = torch.randn(40, 768)
    states[:, 5] = 60
    error = eight_bit.Projection(weight, bias)(states) - (states @ weight.T + bias)
    # The results have a spread of 1. Rounded without the turn, their error would be 0.14.
    assert error.std() < 0.06


def test_the_largest_products_do_not_overflow():
    # After the turn, every number on both sides is as large as it can be.
    rows = torch.eye(32)[:1].repeat(1, 24)
    assert eight_bit.Projection(rows, torch.zeros(1))(rows).item() == pytest.approx(24, rel=0.01)


def test_a_token_is_rounded_without_regard_to_the_others(layer):
    projection = eight_bit.Projection(*layer)
    states = torch.cat([torch.randn(1, 768), 1000 * torch.randn(1, 768), torch.zeros(1, 768)])
    together = projection(states)
    assert torch.allclose(together[0], projection(states[:1])[0], atol=5e-3)
    assert torch.equal(together[2], layer[1])
