def test_an_unknown_route_or_method_answers_with_a_detail(api):
    missing, wrong = api.get("/nope"), api.put("/tournaments")
    assert (missing.status_code, wrong.status_code) == (404, 405)
    assert "no such route" in missing.json()["detail"]
    assert wrong.json() == {"detail": "This route takes POST."}
